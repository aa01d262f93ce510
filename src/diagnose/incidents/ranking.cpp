#include "diagnose/incidents/ranking.h"

#include <array>
#include <cmath>

#include "diagnose/verdict/touch.h"

namespace gpuwhy {
namespace {

constexpr auto kIncidentCriteria = std::to_array<RankingCriterion<Merits>>({
    {kOnlyNoted, has_more<&Merits::matters>},
    {kNotAsked, has_more<&Merits::asked>},
    {kSparedJob, has_more<&Merits::decides_job>},
    {{"less_specific", "It names no cause, and the verdict does."}, has_more<&Merits::names_cause>},
    {{"other_symptom", "It does not fit the symptom that was given."}, has_more<&Merits::fits_symptom>},
    {{"older", "It is over a week older than the latest fault."}, has_more<&Merits::recent>},
    {kLessGrave, has_more<&Merits::severity>},
    {kLessGrave, has_more<&Merits::gravity>},
    {kWeakerProof, has_more<&Merits::strength>},
    {kWeakerProof, has_more<&Merits::confidence>},
    {{"less_grave", "It has cost fewer hours than the verdict's fault."}, has_more<&Merits::hours_lost>},
    // Of a fault's repeats, the latest day's is the one at hand. Within a day, the first is the source of the others.
    {{"older", "It is of an earlier day than the verdict's fault."},
     [](const Merits& a, const Merits& b) { return std::floor(a.began / kDay) > std::floor(b.began / kDay); }},
    {{"less_specific", "It names no GPU, and the verdict does."}, has_more<&Merits::names_gpu>},
    {kCameLater,
     [](const Merits& a, const Merits& b) { return std::pair(a.began, a.line) < std::pair(b.began, b.line); }},
    {kSparedJob, has_more<&Merits::hit_job>},
});

bool is_asked_about(const Scene& scene, const Incident& incident) {
  const Lead& root = incident.root;
  const auto in_question = [&](const Subject& subject) { return scene.asks_about(subject); };
  if (!in_question(root.subject) && std::ranges::none_of(root.others, in_question)) return false;
  if ((scene.question.job.empty() && !scene.question.of_command) || incident.hit_job) return true;
  if (root.run && scene.runs[*root.run].of_pods) return scene.asks_about(scene.runs[*root.run]);
  return scene.focus && touch(scene, root, *scene.focus) != Touch::no;
}

/// A job that nobody named gives way to a graver fault where it only shows a trend, or is a failed row in a listing
/// that nothing explains.
bool decides_job(const Scene& scene, const Incident& incident) {
  const Run* run = scene.focused();
  if (!incident.hit_job || run == nullptr || incident.run != scene.focus) return false;
  const Question& question = scene.question;
  if (!question.job.empty()) return true;
  const Lead& root = incident.root;
  if (!run->failed && (root.of_series() || !question.symptom.empty())) return false;
  return root.cause != CauseId::inconclusive || question.of_command || root.first.in_job_log;
}

Merits merits_of(const Scene& scene, const Incident& incident) {
  const Lead& root = incident.root;
  Merits merits{.matters = root.severity > Severity::info,
                .asked = is_asked_about(scene, incident),
                .decides_job = decides_job(scene, incident),
                .names_cause = root.cause != CauseId::inconclusive,
                .severity = root.severity,
                .gravity = scene.catalog.cause(root.cause).gravity,
                .strength = root.strength,
                .confidence = root.confidence,
                .names_gpu = root.subject.names_gpu(),
                .began = root.first.earliest.value_or(root.first.uptime.value_or(0)),
                .line = root.first.line,
                .hit_job = incident.hit_job};
  incident.for_each_lead([&](const Lead& lead) { merits.fits_symptom |= scene.fits_symptom(lead.cause); });
  for (const Loss& loss : root.losses) merits.hours_lost += loss.share * (loss.to - loss.from) / kHour;
  return merits;
}

}  // namespace

void rank_incidents(const Scene& scene, Incidents& incidents) {
  double latest = 0;
  for (Incident& incident : incidents) {
    incident.merits = merits_of(scene, incident);
    if (incident.merits.answers()) latest = std::max(latest, last_known(incident.root).value_or(0));
  }
  for (Incident& incident : incidents)
    incident.merits.recent = last_known(incident.root).value_or(latest) > latest - kLongAgo;
  std::ranges::stable_sort(incidents, outranks, &Incident::merits);
}

bool outranks(const Merits& a, const Merits& b) { return wins_by(kIncidentCriteria, a, b) != nullptr; }

Reason why_outranked(const Merits& winner, const Merits& loser) {
  const auto* criterion = wins_by(kIncidentCriteria, winner, loser);
  return criterion != nullptr ? criterion->loss : kTie;
}

}  // namespace gpuwhy
