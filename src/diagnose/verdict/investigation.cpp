#include "diagnose/verdict/investigation.h"

#include "catalog/wording.h"
#include "diagnose/verdict/advise.h"
#include "diagnose/verdict/open_causes.h"
#include "diagnose/verdict/source_reach.h"

namespace gpuwhy {
namespace {

/// The checks whose series some node lacks.
std::vector<const Check*> unmet_checks(const Scene& scene, const Inquiry& inquiry) {
  std::vector<const Check*> unmet;
  // A look at a node has all that its GPUs offer: no exporter would add to it.
  if (!scene.events(Kind::seen_look).empty()) return unmet;
  for (const Check& check : scene.catalog.checks) {
    if (inquiry.needs.contains(check.id) && !check.missing.empty()) unmet.push_back(&check);
  }
  return unmet;
}

NotChecked lack_of(const Scene& scene, const Inquiry& inquiry, const Check& check) {
  const auto& nodes = inquiry.needs.at(check.id);
  // A source that all nodes lack is missing as such.
  const bool all = nodes.contains("") || nodes.size() >= scene.telemetry.by_place.size();
  const Captures values{{Capture::nodes, all ? "" : list_of({nodes.begin(), nodes.end()})}};
  return {check.layer, fill_text(check.missing, values), command_of(scene, check.how, values)};
}

}  // namespace

std::vector<NotChecked> missing_series(const Scene& scene, const Inquiry& inquiry) {
  std::vector<NotChecked> missing;
  for (const Check* check : unmet_checks(scene, inquiry)) missing.push_back(lack_of(scene, inquiry, *check));
  return missing;
}

void add_investigation(const Scene& scene, const Inquiry& inquiry, Report& report) {
  if (inquiry.refuted.empty() && inquiry.needs.empty() && scene.question.symptom.empty()) return;
  std::set<CauseName> listed{CauseId::healthy, CauseId::inconclusive};
  const auto add = [&](const CauseName& cause, Outcome outcome, const std::string& because, bool lacks_source = false) {
    if (listed.insert(cause).second) report.investigation.push_back({cause, outcome, because, lacks_source});
  };
  std::vector<const Finding*> findings{&report.verdict};
  for (const auto* list : {&report.consequences, &report.other_findings}) {
    for (const Finding& finding : *list) findings.push_back(&finding);
  }
  for (const Finding* finding : findings) {
    if (finding->severity > Severity::info && !finding->evidence.empty())
      add(finding->cause, Outcome::confirmed, finding->evidence.front().means);
  }
  for (const Finding* finding : findings) {
    const bool of_series = !finding->evidence.empty() && !finding->evidence.front().metric.empty();
    if (of_series && finding->confidence == Confidence::low && !finding->details.empty())
      add(finding->cause, Outcome::open, finding->details.front());
  }
  const bool in_reach = series_reach_failure(scene, report.verdict);
  for (const auto& [cause, because] : inquiry.refuted) {
    if (in_reach && !listed.contains(cause) && std::ranges::count(report.ruled_out, cause, &RuledOut::cause) == 0)
      report.ruled_out.push_back({cause, because});
  }
  for (const RuledOut& entry : report.ruled_out) add(entry.cause, Outcome::refuted, entry.because);

  std::vector<NotChecked> missing;
  const OpenCauses open(scene, report.verdict);
  for (const Check* check : unmet_checks(scene, inquiry)) {
    if (!open.could_be_shown_by(*check)) continue;
    missing.push_back(lack_of(scene, inquiry, *check));
    if (!check->cause.empty()) add(check->cause, Outcome::open, "it needs " + missing.back().missing, true);
  }
  const bool crashed = scene.focused() != nullptr && scene.focused()->failed;
  report.not_checked.insert(crashed ? report.not_checked.end() : report.not_checked.begin(), missing.begin(),
                            missing.end());
  // What fits the symptom comes first among its equals.
  std::ranges::stable_sort(report.investigation, {},
                           [&](const Test& test) { return std::pair(test.outcome, !scene.fits_symptom(test.cause)); });
}

std::vector<Request> requests_of(const Scene& scene, const Inquiry& inquiry) {
  std::vector<Request> requests;
  for (const auto& [id, nodes] : inquiry.needs) {
    const Check& check = scene.catalog.check(id);
    if (!scene.question.symptom.empty() && !scene.fits_symptom(check.cause)) continue;
    for (const auto& field : check.fields) requests.push_back({field, {nodes.begin(), nodes.end()}});
  }
  return requests;
}

}  // namespace gpuwhy
