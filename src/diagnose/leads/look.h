#pragma once

#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// All that gpuwhy saw when it looked at one live node.
struct Look {
  const Event* event = nullptr;
  double time = 0;
  std::optional<double> booted;
  const Event* nvml = nullptr;
  const Event* services = nullptr;
  std::vector<const Event*> bus;  ///< NVIDIA's GPUs on it.
  std::vector<const Event*> switches;
  std::vector<const GpuState*> gpus;  ///< As NVML gave them.

  [[nodiscard]] const std::string& node() const { return event->subject.node; }
  /// It ran in a job or a container, which may be shown only some of the GPUs.
  [[nodiscard]] bool confined() const { return event->get(Capture::confined) == "1"; }
  [[nodiscard]] bool driver_answers() const { return nvml != nullptr && nvml->get(Capture::state) == "ready"; }
  /// The node is still starting its driver and its services.
  [[nodiscard]] bool just_booted() const { return booted && time - *booted < 5 * kMinute; }
  [[nodiscard]] bool fabric_manager_missing() const;
};

/// The latest look at each node.
std::vector<Look> looks_in(const Scene& scene);
/// Whether the GPU cannot be reached, or has something that takes a reset or more to clear.
bool shows_fault(const Catalog& catalog, const GpuState& state);
/// Whether it gave a whole reading, which shows no such fault.
bool answers_well(const Catalog& catalog, const GpuState& state);

}  // namespace gpuwhy
