// Clocks held down by heat or by the power brake, in a snapshot. A software power cap is normal, and is not looked at.
#include <fmt/core.h>

#include "diagnose/leads/snapshots.h"

namespace gpuwhy {
namespace {

constexpr double kWarm = 70;  // Some laptop GPUs raise the software flag while they are cold.
constexpr double kHot = 85;

const Reading* lasting(const GpuState& state, const FieldName& flag) {
  const Reading* reading = state.reading(flag);
  return reading != nullptr && reading->nonzero > 0 && reading->nonzero >= kLastingShare * reading->samples ? reading
                                                                                                            : nullptr;
}

double hottest(const GpuState& state, const FieldName& field) {
  const Reading* reading = state.reading(field);
  return reading != nullptr ? reading->highest : 0;
}

Lead lead_from(const Scene& scene, const GpuState& state, const CauseName& cause, const FieldName& flag,
               std::string means) {
  if (const Reading* reading = lasting(state, flag); reading != nullptr && reading->samples > 1) {
    means += fmt::format(" in {} of {} samples", reading->nonzero, reading->samples);
  }
  if (const double heat = hottest(state, Field::temperature); heat > 0) means += fmt::format(", at {:.0f} °C", heat);
  if (const auto clock = state.value(Field::sm_clock)) means += fmt::format(", with the clock at {:.0f} MHz", *clock);
  return lead_of_reading(scene, cause, state, flag, means + ".");
}

}  // namespace

void throttling(const Scene& scene, Leads& leads) {
  for (const GpuState& state : scene.evidence.gpus) {
    const auto is_series = [&](const FieldName& field) {
      const Device* gpu = scene.telemetry.with(state.subject, field);
      return gpu != nullptr && !gpu->only_glanced_at();
    };
    if (is_series(Field::sm_clock) || is_series(Field::temperature) || is_series(Field::clock_reasons)) continue;
    const double heat = hottest(state, Field::temperature);
    const bool cool = heat > 0 && heat < kWarm && hottest(state, Field::memory_temperature) < kHot;
    const bool flags_known = state.reading(Field::hw_thermal) != nullptr;
    if (lasting(state, Field::power_brake) != nullptr) {
      leads.push_back(
          lead_from(scene, state, CauseId::power_fault, Field::power_brake, "The external power brake is on"));
    } else if (lasting(state, Field::hw_thermal) != nullptr) {
      leads.push_back(lead_from(scene, state, CauseId::thermal_throttle, Field::hw_thermal,
                                "The hardware's thermal slowdown is on"));
    } else if (lasting(state, Field::sw_thermal) != nullptr && !(cool && is_idle(state))) {
      Lead& lead = leads.emplace_back(
          lead_from(scene, state, CauseId::thermal_throttle, Field::sw_thermal, "The driver's thermal slowdown is on"));
      if (cool) lead.confidence = Confidence::low;
    } else if (lasting(state, Field::hw_slowdown) != nullptr && !is_idle(state)) {
      Lead& lead =
          leads.emplace_back(lead_from(scene, state, heat >= kHot ? CauseId::thermal_throttle : CauseId::power_fault,
                                       Field::hw_slowdown, "The hardware's slowdown is on"));
      lead.confidence = Confidence::medium;
    } else if (!flags_known && heat >= std::min(kTooHot, state.value(Field::slowdown_temperature).value_or(kTooHot)) &&
               heat > kWarm) {
      Lead& lead = leads.emplace_back(
          lead_of_reading(scene, CauseId::thermal_throttle, state, Field::temperature,
                          fmt::format("It reached {:.0f} °C, where GPUs slow themselves down.", heat)));
      lead.confidence = Confidence::medium;
    }
  }
}

}  // namespace gpuwhy
