// The fields of a GPU's state that say that something is wrong by not being zero.
#include <fmt/core.h>

#include "catalog/match.h"
#include "catalog/wording.h"
#include "diagnose/readings.h"

namespace gpuwhy {
namespace {

Lead lead_from(const Scene& scene, const GpuState& state, std::string_view field, const Signature& meaning,
               Captures values) {
  Lead lead = lead_of_reading(scene, meaning.cause, state, field, fill_text(meaning.means, values));
  apply(meaning, lead);
  lead.values = std::move(values);
  return lead;
}

}  // namespace

void gpu_flags(const Scene& scene, Leads& leads) {
  constexpr double kHighestXid = 1e6;
  for (const GpuState& state : scene.evidence.gpus) {
    for (const GpuField& field : scene.catalog.fields) {
      const double value = field.signature.empty() ? 0 : state.value(field.name).value_or(0);
      if (value <= 0 || state.value(field.needs) == 0) continue;
      Lead& lead = leads.emplace_back(lead_from(scene, state, field.name, scene.catalog.signature(field.signature),
                                                {{"value", fmt::format("{:.0f}", value)}}));
      if (lead.strength == Role::symptom && has_trend(scene, state, field.name)) {
        lead.set_aside("The series tells which of them are new.");
      }
    }
    const double xid = state.value("last_xid").value_or(0);
    if (xid < 1 || xid > kHighestXid || scene.telemetry.with(state.subject, "last_xid") != nullptr) continue;
    Captures values{{"code", fmt::format("{:.0f}", xid)}};
    const Signature& meaning = decode(scene.catalog, scene.catalog.tables.at("xid"), static_cast<int>(xid), "", values);
    if (!meaning.is_failure()) continue;
    Lead& lead = leads.emplace_back(lead_from(scene, state, "last_xid", meaning, values));
    lead.strength = std::min(lead.strength, Role::symptom);
    lead.confidence = Confidence::low;
    lead.details.emplace_back("DCGM's gauge keeps the last Xid for ever, so it may be old. The kernel log dates it.");
    if (is_busy(state)) lead.set_aside("The GPU is working now.");
  }
}

}  // namespace gpuwhy
