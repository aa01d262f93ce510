// Corrected errors and retired pages in a snapshot. A few of either are a normal part of a GPU's life.
#include <fmt/core.h>

#include "diagnose/leads/snapshots.h"

namespace gpuwhy {
namespace {

constexpr double kManyCorrected = 1000;  // Since the driver was loaded. Healthy GPUs show tens in a lifetime.
constexpr double kStorm = 1e6;
constexpr double kMostRetiredPages = 60;  // NVIDIA's figure for an RMA; the table holds 64.

}  // namespace

void ecc_counts(const Scene& scene, Leads& leads) {
  const Siblings siblings(scene, Field::ecc_corrected);
  for (const GpuState& state : scene.evidence.gpus) {
    const double corrected = state.value(Field::ecc_corrected).value_or(0);
    const double ever = state.value(Field::ecc_corrected_ever).value_or(0);
    const bool followed =
        has_trend(scene, state, Field::ecc_corrected) || has_trend(scene, state, Field::ecc_corrected_ever);
    if (corrected >= kManyCorrected && !followed) {
      const auto usual = siblings.median(state);
      Lead& lead = leads.emplace_back(
          lead_of_reading(scene, CauseId::ecc_degrading, state, Field::ecc_corrected,
                          fmt::format("{:.0f} corrected errors since the driver was loaded{}.", corrected,
                                      usual ? fmt::format(", against {:.0f} on its siblings", *usual) : "")));
      lead.confidence = corrected >= kStorm ? Confidence::high : Confidence::medium;
      if (corrected >= kStorm) lead.tags.insert(Tag::severe);
    } else if (ever >= kStorm && !followed) {
      Lead& lead = leads.emplace_back(lead_of_reading(scene, CauseId::ecc_degrading, state, Field::ecc_corrected_ever,
                                                      fmt::format("{:.0f} corrected errors in its lifetime.", ever)));
      lead.confidence = Confidence::low;
      if (state.value(Field::ecc_corrected)) lead.set_aside("Few of them are since the driver was loaded.");
    }
    const double retired =
        state.value(Field::retired_single).value_or(0) + state.value(Field::retired_double).value_or(0);
    if (retired >= kMostRetiredPages) {
      leads.push_back(
          lead_of_reading(scene, CauseId::memory_repair_failed, state,
                          state.value(Field::retired_double) > 0 ? Field::retired_double : Field::retired_single,
                          fmt::format("{:.0f} pages are retired, of the 64 that can be.", retired)));
    }
  }
}

}  // namespace gpuwhy
