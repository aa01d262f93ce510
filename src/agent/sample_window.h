#pragma once

#include <map>

#include "model/history.h"

namespace gpuwhy {

/// The latest samples of a node, as series. Its size does not grow with time.
class SampleWindow {
 public:
  /// It keeps these fields of a GPU, a point every `step` seconds, for `span` seconds.
  SampleWindow(std::string node, std::vector<FieldName> fields, double step, double span);

  /// Whether a point is due, in which case it is taken to be added now.
  bool takes(double now);
  void follow_clock(double jump);
  void add_gpu(const Record& gpu, const Workload& holder, double now);
  void add_process(const Record& gpu, int pid, double mebibytes, double now);
  void add_load(const Record& load, double now);

  /// The points from that time on and before that one, in UTC.
  [[nodiscard]] std::vector<Series> series(double from = 0, double to = 1e18) const;

 private:
  template <class Describe>
  void add(const std::string& key, Point point, Describe describe);

  std::string node_;
  std::vector<FieldName> fields_;
  double step_;
  double span_;
  double last_ = 0;
  double trimmed_ = 0;
  std::map<std::string, Series> series_;
};

/// What moves from one second to the next.
std::vector<FieldName> load_fields();

}  // namespace gpuwhy
