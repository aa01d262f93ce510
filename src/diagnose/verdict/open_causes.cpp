#include "diagnose/verdict/open_causes.h"

namespace gpuwhy {
namespace {

/// The job's work ceased well before the verdict's time, so something else may have stopped it first.
bool stalled_before(const Run* run, const Finding& verdict) {
  constexpr double kStall = 10 * kMinute;
  if (run == nullptr || !run->last_progress || !verdict.time) return false;
  return *verdict.time - *run->last_progress > std::max(kStall, 5 * run->pace.step_seconds.value_or(0));
}

bool could_explain(const Edge& edge, const Finding& verdict, bool stalled) {
  const bool needs_earlier_fault = edge.order == Order::before || edge.order == Order::long_before;
  const bool too_firm = edge.at_most < Role::fault && verdict.confidence == Confidence::high;
  return has(edge.explains, verdict.cause) && !too_firm && (stalled || !needs_earlier_fault);
}

}  // namespace

OpenCauses::OpenCauses(const Scene& scene, const Finding& verdict) {
  const Catalog& catalog = scene.catalog;
  const Run* run = scene.focused();
  const Cause& known = catalog.cause(verdict.cause);
  if (known.owner == Owner::none && known.name != CauseId::healthy) return;
  const bool stalled = stalled_before(run, verdict);
  for (const Edge& edge : catalog.edges) {
    if (could_explain(edge, verdict, stalled))
      (edge.scope == Scope::log ? in_jobs_own_ : in_any_source_).insert(edge.causes.begin(), edge.causes.end());
  }
  (verdict.confidence == Confidence::high ? in_jobs_own_ : in_any_source_).insert(verdict.cause);
  // With no failed job to explain, the gravest fault is the verdict.
  if (run != nullptr && run->failed && known.name != CauseId::healthy) return;
  for (const auto& [name, cause] : catalog.causes) {
    if (cause.gravity > known.gravity) in_any_source_.insert(name);
  }
}

bool OpenCauses::could_be_shown_by(const Check& check) const {
  if (!check.cause.empty()) return in_any_source_.contains(check.cause) || in_jobs_own_.contains(check.cause);
  return check.shows.empty() ||
         std::ranges::any_of(check.shows, [&](const CauseName& cause) { return in_any_source_.contains(cause); });
}

}  // namespace gpuwhy
