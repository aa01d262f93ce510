#include "diagnose/diagnose.h"

#include "diagnose/hypotheses.h"
#include "diagnose/join/join.h"
#include "diagnose/verdict/advise.h"
#include "diagnose/verdict/cost.h"
#include "diagnose/verdict/coverage.h"
#include "diagnose/verdict/follow_ups.h"
#include "diagnose/verdict/inventory.h"
#include "diagnose/verdict/investigation.h"
#include "diagnose/verdict/no_finding.h"
#include "diagnose/verdict/timeline.h"

namespace gpuwhy {
namespace {

/// A bundle holds what was asked when it was made. What is asked now comes first.
Question with_saved(Question question, const Evidence& evidence) {
  const auto is_question = [](const Event& event) { return event.kind == Kind::seen_question; };
  std::set<Captures> saved;
  for (const Event& event : evidence.events) {
    if (is_question(event)) saved.insert(event.captures);
  }
  if (saved.size() != 1) return question;
  for (const auto& [name, asked] :
       {std::pair(Capture::of_job, &Question::job), std::pair(Capture::of_node, &Question::node),
        std::pair(Capture::of_gpu, &Question::gpu), std::pair(Capture::symptom, &Question::symptom)}) {
    if ((question.*asked).empty()) question.*asked = capture(*saved.begin(), name);
  }
  return question;
}

/// An incident that is not the verdict keeps a line of each of its consequences.
Finding in_brief(const Scene& scene, Incident incident) {
  for (Lead& consequence : incident.consequences) {
    if (!consequence.evidence.empty()) incident.root.evidence.push_back(std::move(consequence.evidence.front()));
  }
  return advise(scene, std::move(incident.root), incident.run ? &scene.runs[*incident.run] : nullptr);
}

}  // namespace

Report diagnose(Evidence evidence, const Catalog& catalog, const Question& asked, const Stamp& now) {
  const Question question = with_saved(asked, evidence);
  Scene scene(std::move(evidence), catalog, question);
  join(scene, now);
  Inquiry inquiry = test_hypotheses(scene);
  auto incidents = find_incidents(scene, std::move(inquiry.leads));
  for (Incident& incident : incidents) add_cost(scene, incident);

  Report report;
  const bool in_time = !outside_input(scene);
  const bool answered = !incidents.empty() && incidents.front().answers && unknown_in(scene).empty() && in_time;
  if (answered) {
    Incident& incident = incidents.front();
    const Run* run = incident.run ? &scene.runs[*incident.run] : nullptr;
    report.timeline = timeline_of(scene, incident.root, run);
    report.verdict = advise(scene, std::move(incident.root), run);
    for (Lead& lead : incident.consequences) {
      Finding& consequence = report.consequences.emplace_back(advise(scene, std::move(lead), run));
      consequence.actions.clear();  // One incident gets one piece of advice.
    }
  } else {
    report.timeline = timeline_of(scene, {.cause = CauseId::healthy}, scene.focused());
    report.verdict = no_finding(scene, in_time, !incidents.empty());
  }
  for (std::size_t i = answered ? 1 : 0; i < incidents.size(); ++i)
    report.other_findings.push_back(in_brief(scene, std::move(incidents[i])));
  add_inventory(scene, report);
  add_coverage(scene, in_time, report);
  add_investigation(scene, inquiry, report);
  mark_findings(report);
  report.requests = requests_of(scene, inquiry);
  report.follow_ups = follow_ups_of(scene, report);
  report.inputs = std::move(scene.evidence.inputs);
  return report;
}

}  // namespace gpuwhy
