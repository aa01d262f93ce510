#pragma once

#include <unordered_map>

#include "read/gpu_recorder.h"

namespace gpuwhy {

/// Turns the samples of Prometheus's formats into series, by the catalogue's names for metrics and labels.
class MetricRecorder {
 public:
  MetricRecorder(const Routes& routes, Recorder& recorder) : routes_(routes), recorder_(recorder) {}

  /// Whether the catalogue has a metric of this name.
  [[nodiscard]] bool knows(std::string_view name) const { return routes_.metrics_by_name.contains(name); }
  /// Takes note of a metric that the catalogue lacks, to name the first in case none is known.
  void pass_over(std::string_view name);
  /// Starts a series, unless the catalogue has no use for it.
  std::optional<std::size_t> open(std::string_view name, const TextPairs& labels, Observation where);
  /// Takes a value as its source printed it. NaN and DCGM's blanks are no samples. One scrape has no time.
  void add(std::size_t series, std::optional<double> time, std::string_view value);
  /// Hands over the series, and gives each GPU a state from their last values.
  void end(GpuRecorder& gpus);

 private:
  struct Open {
    Series series;
    double scale = 1;
    bool of_gpu = false;
    Thinner thinner;
    std::optional<double> untimed;
  };

  const Routes& routes_;
  Recorder& recorder_;
  std::vector<Open> open_;
  std::optional<std::string> first_unknown_;
};

/// Whom a series with these labels is about.
Series series_of(const Vocabulary& words, const TextPairs& labels);

}  // namespace gpuwhy
