#pragma once

#include "cluster/prometheus.h"
#include "probe/promql.h"
#include "read/routes.h"

namespace gpuwhy {

/// Gathers evidence from a metrics server, a part at a time. Everything throws ServerError.
class MetricsProbe {
 public:
  /// `step` is the time between points; 0 to choose it by the range and the number of GPUs.
  MetricsProbe(const HttpOptions& server, const Catalog& catalog, TimeRange range, double step);

  /// Finds the nodes that the question is about, by their labels or else among `known`, and fetches their GPUs'
  /// sensors.
  void begin(const Question& question, const std::set<std::string>& known);
  /// Fetches what has not been asked for before. False if that brought nothing.
  bool fetch(const std::vector<Request>& requests);
  /// Has the server add up each job's hours, where the points are too far apart to give them.
  void add_sums();

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }

 private:
  [[nodiscard]] std::vector<const Metric*> metrics_of(const FieldName& field) const;
  [[nodiscard]] Matchers matchers_for(const std::set<std::string>& nodes) const;
  /// Sets the nodes and the step, and narrows the time to the job's. False if nothing matches.
  bool locate(const Matchers& matchers, bool narrow);
  void add(Evidence reply);

  Prometheus server_;
  Routes routes_;
  TimeRange range_;
  double step_;
  std::set<std::string> names_;
  std::set<std::string> nodes_;
  bool whole_fleet_ = false;
  ByName<std::set<std::string>> fetched_;  ///< The nodes, by field.
  ByName<std::size_t> state_of_gpu_;
  Evidence evidence_;
};

}  // namespace gpuwhy
