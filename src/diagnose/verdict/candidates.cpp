#include "diagnose/verdict/candidates.h"

#include <fmt/core.h>

#include "diagnose/incidents/consequences.h"
#include "diagnose/incidents/principal.h"
#include "diagnose/incidents/ranking.h"

namespace gpuwhy {
namespace {

Candidate lost_by(const Reason& reason) {
  return {.reason = std::string(reason.name), .because = std::string(reason.sentence)};
}

/// Where a lead's first line is, in brackets, or nothing.
std::string line_in_brackets(const Lead& lead) {
  if (lead.evidence.empty() || lead.evidence.front().line == 0) return "";
  return fmt::format(" ({}:{})", lead.evidence.front().file, lead.evidence.front().line);
}

/// Of two incidents that both have leads of the job in question, the principal lead decided.
std::optional<Reason> why_job_lead_lost(const Analysis& analysis, const Incident& incident) {
  const Lead* best = nullptr;
  const Leads& leads = analysis.inquiry.leads;
  for (const std::size_t member : incident.members) {
    const Lead& lead = leads[member];
    if (speaks_for_job(*analysis.scene, lead) && (best == nullptr || firmer(*analysis.scene, lead, *best)))
      best = &lead;
  }
  if (best == nullptr || !analysis.principal) return std::nullopt;
  return why_not_principal(*analysis.scene, leads[*analysis.principal], *best);
}

Candidate why_root_lost(const Analysis& analysis, const Incident& incident) {
  if (!incident.merits.matters) {
    Candidate candidate = lost_by(kOnlyNoted);
    if (!incident.root.why_noted.empty()) candidate.because = incident.root.why_noted;
    return candidate;
  }
  if (!analysis.answered) return lost_by(kNotAsked);
  const Reason reason = why_outranked(analysis.incidents.front().merits, incident.merits);
  return lost_by(reason.name == kSparedJob.name ? why_job_lead_lost(analysis, incident).value_or(reason) : reason);
}

Candidate why_member_lost(const Analysis& analysis, const Incident& incident, std::size_t member) {
  const Leads& leads = analysis.inquiry.leads;
  const Lead& lead = leads[member];
  const Lead& root = incident.root;
  const auto cause = analysis.links.of[member].cause;
  if (!cause || lead.cause == root.cause)
    return {.reason = "merged",
            .because = fmt::format("It is merged into the other {}{}.", root.cause, line_in_brackets(root))};
  for (const Lead* later : {&leads[*cause], &leads[analysis.links.root_of(member)]}) {
    if (precedes(analysis.scene->catalog, lead, *later))
      return {.reason = "overtaken",
              .because = fmt::format("It came first, but {}{} followed, and that decides what to do.", later->cause,
                                     line_in_brackets(*later))};
  }
  return {.reason = "explained",
          .because = fmt::format("It is explained by {}{}.", leads[*cause].cause, line_in_brackets(leads[*cause]))};
}

void add_candidates(const Analysis& analysis, const Incident& incident, std::vector<Candidate>& candidates) {
  const bool is_verdict = analysis.answered && &incident == &analysis.incidents.front();
  std::map<std::pair<CauseName, std::string>, std::size_t> listed;
  for (const std::size_t member : incident.members) {
    const bool is_root = member == incident.members.front();
    if (is_root && is_verdict) continue;
    const Lead& lead = analysis.inquiry.leads[member];
    Candidate candidate = is_root ? why_root_lost(analysis, incident) : why_member_lost(analysis, incident, member);
    const auto [entry, is_new] = listed.try_emplace({lead.cause, candidate.reason}, candidates.size());
    if (!is_new) {
      ++candidates[entry->second].count;
      continue;
    }
    candidate.cause = lead.cause;
    candidate.node = lead.subject.node;
    candidate.pci = lead.subject.pci;
    if (!lead.evidence.empty()) {
      candidate.file = lead.evidence.front().file;
      candidate.line = lead.evidence.front().line;
    }
    candidates.push_back(std::move(candidate));
  }
}

}  // namespace

std::vector<Candidate> candidates_of(const Analysis& analysis) {
  std::vector<Candidate> candidates;
  for (const Incident& incident : analysis.incidents) add_candidates(analysis, incident, candidates);
  return candidates;
}

}  // namespace gpuwhy
