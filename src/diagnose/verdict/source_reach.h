#pragma once

#include "diagnose/join/boots.h"
#include "diagnose/join/scene.h"
#include "model/report.h"

// Silence rules a cause out only in a source that is whole, and that covers the place and the time of the failure.
namespace gpuwhy {

/// The time in which the cause of a verdict must lie.
struct FailureTime {
  double from = 0;
  double to = 0;
};
/// Nothing where neither the verdict nor the job in question has a date.
std::optional<FailureTime> failure_time(const Scene& scene, const Finding& verdict);

/// From the least that a source can tell to the most.
enum class SourceReach : std::uint8_t {
  missing,
  excerpt,     ///< Lines were left out of it.
  other_time,  ///< It ends before the failure, or begins after it.
  unknown,     ///< It is all that there is to ask for, and still cannot speak for the failure.
  covers,
};

/// How far the kernel logs and the ECC counters of each node reach. The node "" stands for any.
class NodeSources {
 public:
  NodeSources(const Scene& scene, const Finding& verdict);

  [[nodiscard]] SourceReach kernel_log(const std::string& node) const;
  [[nodiscard]] SourceReach ecc_counters(const std::string& node) const;
  /// How many GPUs of the node have counters that cover the failure.
  [[nodiscard]] std::size_t gpus_counted(const std::string& node) const;

 private:
  struct KernelLog {
    SourceReach reach = SourceReach::missing;
    double whole_until = 0;  ///< The date up to which it would show a restart.
  };

  [[nodiscard]] SourceReach reach_of_log(std::uint32_t index, bool whole) const;
  [[nodiscard]] SourceReach reach_of_counters(const GpuState& state) const;
  [[nodiscard]] bool kept_counting(const GpuState& state, double from, double to) const;

  const Scene& scene_;
  Boots boots_;
  std::optional<FailureTime> time_;
  bool needs_time_;
  ByName<std::optional<double>> looks_;  ///< When each node that gpuwhy looked at had booted.
  ByName<KernelLog> kernel_logs_;
  ByName<std::map<std::string, SourceReach>> counters_;  ///< By node and GPU.
};

/// False where a job failed, and there are series, but none of its GPUs at that time.
bool series_reach_failure(const Scene& scene, const Finding& verdict);
/// Whether the logs hold every rank's account of the job, from its last progress to its end.
bool has_whole_log(const Scene& scene, const Run& run);

}  // namespace gpuwhy
