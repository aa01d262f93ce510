#include "diagnose/incidents/principal.h"

#include <array>

#include "diagnose/verdict/touch.h"

namespace gpuwhy {
namespace {

struct JobLead {
  bool may_end_job = false;
  Role strength = Role::notice;
  bool specific = false;
  bool in_job_log = false;
  Moment first;
  int gravity = 0;
  Confidence confidence = Confidence::low;
  std::pair<double, std::int64_t> last_seen;
};

JobLead job_lead_of(const Scene& scene, const Lead& lead) {
  const Cause& cause = scene.catalog.cause(lead.cause);
  return {.may_end_job = !cause.slows || lead.strength == Role::symptom,
          .strength = lead.strength,
          .specific = !cause.fallback,
          .in_job_log = lead.first.in_job_log,
          .first = lead.first,
          .gravity = cause.gravity,
          .confidence = lead.confidence,
          .last_seen = {last_known(lead).value_or(0), lead.last.line}};
}

constexpr auto kJobCriteria = std::to_array<RankingCriterion<JobLead>>({
    {{"only_slows", "It would only slow the job, and the verdict's fault can end it."},
     has_more<&JobLead::may_end_job>},
    {kWeakerProof, has_more<&JobLead::strength>},
    {{"less_specific", "It says less about the cause than the verdict does."}, has_more<&JobLead::specific>},
    {{"weaker_proof", "The job's own log does not show it, and does show the verdict's fault."},
     has_more<&JobLead::in_job_log>},
    {kCameLater, [](const JobLead& a, const JobLead& b) { return clearly_before(a.first, b.first); }},
    {kLessGrave, has_more<&JobLead::gravity>},
    {kWeakerProof, has_more<&JobLead::confidence>},
    {{"older", "The verdict's fault was seen more recently."}, has_more<&JobLead::last_seen>},
});

}  // namespace

bool speaks_for_job(const Scene& scene, const Lead& lead) {
  return lead.run && lead.run == scene.focus && lead.strength != Role::notice;
}

std::optional<std::size_t> principal_lead(const Scene& scene, const Leads& leads) {
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < leads.size(); ++i) {
    if (!speaks_for_job(scene, leads[i])) continue;
    if (!best || wins_by(kJobCriteria, job_lead_of(scene, leads[i]), job_lead_of(scene, leads[*best])) != nullptr)
      best = i;
  }
  return best;
}

Reason why_not_principal(const Scene& scene, const Lead& principal, const Lead& other) {
  const auto* criterion = wins_by(kJobCriteria, job_lead_of(scene, principal), job_lead_of(scene, other));
  return criterion != nullptr ? criterion->loss : kTie;
}

}  // namespace gpuwhy
