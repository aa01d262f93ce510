#include "diagnose/leads/snapshots.h"

#include "catalog/wording.h"

namespace gpuwhy {

Lead lead_of_reading(const Scene& scene, const CauseName& cause, const GpuState& state, const FieldName& field,
                     std::string means) {
  Lead lead = lead_of_snapshot(scene, cause, state);
  const Reading* reading = state.reading(field);
  lead.evidence.push_back(proof_of(scene, reading != nullptr ? reading->source : state.source, std::move(means)));
  return lead;
}

Lead lead_of_field(const Scene& scene, const GpuState& state, const FieldName& field, const Signature& meaning,
                   Captures values) {
  Lead lead = lead_of_reading(scene, meaning.cause, state, field, fill_text(meaning.means, values));
  apply(meaning, lead);
  lead.values = std::move(values);
  return lead;
}

Siblings::Siblings(const Scene& scene, const FieldName& field) : field_(field) {
  for (const GpuState& state : scene.evidence.gpus) {
    if (const auto value = state.value(field)) sorted_[key_of(state)].push_back(*value);
  }
  for (auto& entry : sorted_) std::ranges::sort(entry.second);
}

std::size_t Siblings::count(const GpuState& state) const {
  const auto found = sorted_.find(key_of(state));
  return found == sorted_.end() || !state.value(field_) ? 0 : found->second.size() - 1;
}

std::optional<double> Siblings::median(const GpuState& state) const {
  const std::size_t others = count(state);
  if (others == 0) return std::nullopt;
  const auto& values = sorted_.at(key_of(state));
  const std::size_t middle = others / 2;
  return values[middle] < state.value(field_) ? values[middle] : values[middle + 1];
}

bool has_trend(const Scene& scene, const GpuState& state, const FieldName& field) {
  constexpr double kLongEnough = 10 * kMinute;
  const Device* gpu = scene.telemetry.with(state.subject, field);
  return gpu != nullptr && duration(gpu->curves[field]) >= kLongEnough;
}

bool is_busy(const GpuState& state) {
  constexpr double kBusyPercent = 50;
  constexpr double kLowestWorkingState = 3;
  return state.value(Field::utilisation) >= kBusyPercent && !(state.value(Field::pstate) > kLowestWorkingState);
}

bool is_idle(const GpuState& state) {
  constexpr double kRestingState = 8;
  const Reading* use = state.reading(Field::utilisation);
  if (use != nullptr) return use->highest < kIdlePercent;
  return state.value(Field::idle) == 1 || state.value(Field::pstate) >= kRestingState;
}

}  // namespace gpuwhy
