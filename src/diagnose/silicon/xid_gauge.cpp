// DCGM's gauge keeps the last Xid for ever. Only a change dates one.
#include <fmt/core.h>

#include "catalog/match.h"
#include "catalog/wording.h"
#include "diagnose/leads/snapshots.h"
#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

/// What the gauge's value means, if that is a failure. Adds the values for its wording.
const Signature* failure_in_gauge(const Catalog& catalog, double xid, Captures& values) {
  constexpr double kHighestXid = 1e6;
  if (xid < 1 || xid > kHighestXid) return nullptr;
  values.emplace_back(Capture::code, fmt::format("{:.0f}", xid));
  const Signature& meaning = decode(catalog, catalog.tables.at("xid"), static_cast<int>(xid), "", values);
  return meaning.is_failure() ? &meaning : nullptr;
}

void mark_undated(Lead& lead) {
  lead.strength = std::min(lead.strength, Role::symptom);
  lead.confidence = Confidence::low;
  lead.details.emplace_back("DCGM's gauge keeps the last Xid for ever, so it may be old. The kernel log dates it.");
}

void judge_gauge(const Scene& scene, const GpuState& state, Leads& leads) {
  Captures values;
  const Signature* meaning = failure_in_gauge(scene.catalog, state.value(Field::last_xid).value_or(0), values);
  if (meaning == nullptr || scene.telemetry.with(state.subject, Field::last_xid) != nullptr) return;
  Lead& lead = leads.emplace_back(lead_of_field(scene, state, Field::last_xid, *meaning, std::move(values)));
  mark_undated(lead);
  if (is_busy(state)) lead.set_aside("The GPU is working now.");
}

bool works_after(const Device& gpu, double time) {
  const Samples later = between(gpu.curves[Field::utilisation], time + gpu.step, gpu.last);
  return later.size() >= 3 && !is_idle(later.back());
}

void judge(const Scene& scene, const Device& gpu, const Curve& gauge, const Point& xid, bool fresh, Leads& leads) {
  Captures values;
  const Signature* meaning = failure_in_gauge(scene.catalog, xid.value, values);
  if (meaning == nullptr) return;
  Lead& lead = leads.emplace_back(lead_on(scene, meaning->cause, gpu, xid.time, xid.time));
  apply(*meaning, lead);
  lead.evidence.push_back(proof_of(scene, gauge, gauge.points, fill_text(meaning->means, values)));
  lead.values = std::move(values);
  const bool goes_on = works_after(gpu, xid.time);
  if (fresh) {
    if (is_dated(xid.time)) lead.evidence.back().time = xid.time;
    if (goes_on && !scene.catalog.cause(lead.cause).persists) lead.set_aside("The GPU went on working after this.");
    return;
  }
  lead.first = lead.last = {};
  if (is_dated(gpu.last)) lead.seen = gpu.last;
  mark_undated(lead);
  const bool worked =
      !std::ranges::all_of(gpu.curves[Field::utilisation], [](const Point& load) { return is_idle(load); });
  if (worked || lead.owner == Owner::job) lead.set_aside("The gauge already shows it at the first sample.");
}

}  // namespace

void xid_gauge(const Scene& scene, Inquiry& inquiry) {
  constexpr std::size_t kMostChanges = 8;
  for (const GpuState& state : scene.evidence.gpus) judge_gauge(scene, state, inquiry.leads);
  for (const Device& gpu : scene.telemetry.gpus) {
    const Curve* gauge = gpu.curves.find(Field::last_xid);
    if (gauge == nullptr) continue;
    // A gauge that is 0 for a moment and returns, as when its exporter restarts, shows nothing new.
    std::set<double> seen;
    int zeros = 0;
    std::size_t changes = 0;
    for (const Point& xid : gauge->points) {
      zeros = xid.value == 0 ? zeros + 1 : 0;
      if (zeros > kBriefZero) seen.clear();
      const bool first_sample = xid.time <= gpu.first + gpu.step / 2;
      if (zeros == 0 && seen.insert(xid.value).second && changes++ < kMostChanges)
        judge(scene, gpu, *gauge, xid, !first_sample, inquiry.leads);
    }
  }
}

}  // namespace gpuwhy
