// A job's log and the series never meet in time, as when they are in different zones.
#include "diagnose/leads/trend.h"

namespace gpuwhy {

void clocks_apart(const Scene& scene, Inquiry& inquiry) {
  for (const Run& run : scene.runs) {
    if (run.pace.log == nullptr || !run.start || scene.telemetry.gpus.empty()) continue;
    const auto meets_log = [&](const Device& gpu) {
      return !is_dated(gpu.first) || (run.start <= gpu.last && gpu.first <= run.last_progress.value_or(gpu.first));
    };
    if (std::ranges::none_of(scene.telemetry.gpus, meets_log))
      inquiry.needs[scene.catalog.check(CheckId::clocks_apart).id].insert("");
  }
}

}  // namespace gpuwhy
