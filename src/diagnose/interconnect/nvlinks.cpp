// NVLinks that are down or count errors. A card with no bridge shows all its links inactive, by design.
#include <fmt/core.h>

#include "diagnose/leads/snapshots.h"

namespace gpuwhy {
namespace {

constexpr double kManyErrors = 1000;  // Replays and CRC errors are corrected, and a few are normal.

}  // namespace

void nvlinks(const Scene& scene, Leads& leads) {
  std::set<std::uint32_t> linked_inputs;
  for (const GpuState& state : scene.evidence.gpus) {
    if (state.value(Field::nvlinks_up)) linked_inputs.insert(state.source.input);
  }
  for (const GpuState& state : scene.evidence.gpus) {
    const double down = state.value(Field::nvlinks_down).value_or(0);
    const double up = state.value(Field::nvlinks_up).value_or(0);
    const bool all_down = state.value(Field::nvlinks_all_down) || (down > 0 && up == 0);
    const bool bridged = scene.catalog.model_is(state.model, ModelTag::bridged);
    std::optional<Lead> lead;
    if (down > 0 && up > 0 && !bridged) {
      lead = lead_of_reading(scene, CauseId::nvlink_fault, state, Field::nvlinks_down,
                             fmt::format("{:.0f} of its {:.0f} links are inactive.", down, down + up));
    } else if (all_down && !bridged &&
               (linked_inputs.contains(state.source.input) ||
                scene.catalog.model_is(state.model, ModelTag::always_linked))) {
      lead = lead_of_reading(scene, CauseId::nvlink_fault, state,
                             down > 0 ? Field::nvlinks_down : Field::nvlinks_all_down, "All its links are inactive.");
      if (!linked_inputs.contains(state.source.input)) lead->tags.insert(Tag::unsure);
    } else if ((state.value(Field::nvlink_recoveries) > 0 && !has_trend(scene, state, Field::nvlink_recoveries)) ||
               (state.value(Field::nvlink_errors) >= kManyErrors && !has_trend(scene, state, Field::nvlink_errors))) {
      const Field field = state.value(Field::nvlink_recoveries) > 0 ? Field::nvlink_recoveries : Field::nvlink_errors;
      lead = lead_of_reading(scene, CauseId::nvlink_fault, state, field,
                             fmt::format("A link counts {:.0f} errors.", state.value(field).value_or(0)));
    }
    if (!lead) continue;
    lead->strength = Role::symptom;
    lead->confidence = lead->tags.contains(Tag::unsure) ? Confidence::low : Confidence::medium;
    lead->severity = Severity::ticket;
    leads.push_back(std::move(*lead));
  }
}

}  // namespace gpuwhy
