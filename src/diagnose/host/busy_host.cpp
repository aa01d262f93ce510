// GPUs that are underfed while their host is saturated, in the few seconds for which a live node was sampled.
#include <fmt/core.h>

#include "diagnose/leads/host_load.h"
#include "diagnose/leads/look.h"
#include "diagnose/leads/trend.h"

namespace gpuwhy {

void busy_host(const Scene& scene, Leads& leads) {
  constexpr double kJudgedAsATrend = 5 * kMinute;
  for (const Look& look : looks_in(scene)) {
    const auto host = scene.telemetry.hosts.find(look.node());
    const auto is_underfed = [&](const GpuState* state) {
      const Device* gpu = scene.telemetry.with(state->subject, Field::utilisation);
      const Samples load = gpu != nullptr ? gpu->curves[Field::utilisation] : Samples();
      return state->value(Field::process_count) > 0 && duration(load) < kJudgedAsATrend && mean(load) >= kIdlePercent &&
             mean(load) < kStarved;
    };
    const auto state = std::ranges::find_if(look.gpus, is_underfed);
    if (host == scene.telemetry.hosts.end() || state == look.gpus.end()) continue;
    const Device& gpu = *scene.telemetry.with((*state)->subject, Field::utilisation);
    const Load cpu = cpu_busy(host->second, gpu.first - 1, gpu.last + 1);
    const Load waiting = io_wait(host->second, gpu.first - 1, gpu.last + 1);
    const bool pinned = cpu && cpu.level() >= kPinned;
    if (!pinned && !(waiting && waiting.level() >= kMuchIoWait)) continue;
    const Load& load = pinned ? cpu : waiting;
    const Curve& use = *gpu.curves.find(Field::utilisation);
    Lead& lead = leads.emplace_back(lead_of_snapshot(scene, CauseId::data_starvation, *look.event));
    lead.strength = Role::symptom;
    lead.confidence = Confidence::low;
    lead.tags.insert(pinned ? Tag::pinned_cpus : Tag::slow_reads);
    lead.evidence = {
        proof_of(scene, use, use.points, fmt::format("{} works {:.0f}% of the time.", gpu.name(), mean(use.points))),
        proof_of(scene, *load.curve, load.points,
                 fmt::format("The host's CPUs {} {:.0f}% of the time.", pinned ? "are busy" : "wait for I/O",
                             100 * load.level()))};
    lead.details.push_back(
        fmt::format("This is only {}. --watch 6m would prove it.", format_duration(gpu.last - gpu.first)));
  }
}

}  // namespace gpuwhy
