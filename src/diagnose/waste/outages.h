#pragma once

#include "diagnose/waste/ledger.h"

namespace gpuwhy {

/// The times at which nodes were drained or down, within the ledger's window. Their GPUs are down while no job has
/// them.
class Outages {
 public:
  /// One that lasts ends at `latest`, if that is known.
  Outages(const Scene& scene, Span window, std::optional<double> latest, std::vector<std::string>& notes);

  [[nodiscard]] bool covers(const std::string& node, double time) const;
  /// A job had so many of the node's GPUs for that time.
  void hold(const std::string& node, Span span, double gpus);
  void add_to(Ledger& ledger, std::vector<std::string>& notes) const;

 private:
  struct Part {
    Span span;
    const Outage* outage = nullptr;
    double held_hours = 0;
  };
  const Scene& scene_;
  std::multimap<std::string, Part, std::less<>> parts_;  ///< By node. None overlaps another.
};

}  // namespace gpuwhy
