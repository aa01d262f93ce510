#include <fmt/core.h>

#include "diagnose/pace.h"
#include "diagnose/trend.h"
#include "diagnose/waste/ledger.h"

namespace gpuwhy {

namespace {

bool ends_idle(const Run& run) {
  return std::ranges::all_of(run.seats, [](const Seat& seat) {
    const Samples load = seat["utilisation"];
    return load.empty() || is_idle(load.back()) || load.back().time < seat.to - seat.gpu->step;
  });
}

}  // namespace

Claims claims_of(const Scene& scene, const std::vector<Incident>& incidents, std::vector<std::string>& notes) {
  Claims claims;
  std::map<std::size_t, std::string> ended_by;
  std::set<std::size_t> stopped;
  for (const Incident& incident : incidents) {
    const Lead& root = incident.root;
    const bool earlier_attempt = root.run && scene.runs[*root.run].superseded && root.strength > Role::notice;
    if (root.severity == Severity::info && !earlier_attempt) continue;
    const auto add = [&](const Lead& lead) {
      for (const Loss& loss : lead.losses) claims.emplace(loss.run, Claim{root.cause, loss});
      if (lead.run && !scene.catalog.cause(root.cause).slows) ended_by.try_emplace(*lead.run, root.cause);
      if (lead.run && lead.tags.contains("hangs")) stopped.insert(*lead.run);
    };
    add(root);
    if (const auto time = root.time();
        time && root.hits && root.severity == Severity::page && ends_idle(scene.runs[*root.hits])) {
      claims.emplace(*root.hits, Claim{root.cause,
                                       {LossKind::downtime, *root.hits, nullptr, *time,
                                        last_seen(scene.runs[*root.hits]).value_or(*time)}});
      ended_by.try_emplace(*root.hits, root.cause);
      stopped.insert(*root.hits);
    }
    std::ranges::for_each(incident.consequences, add);
  }
  std::int64_t unknown = 0;
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Run& run = scene.runs[index];
    const auto end = last_seen(run);
    const bool cancelled = !run.records.empty() && run.records.front()->state == "CANCELLED" && run.events.empty();
    if ((!run.failed && !stopped.contains(index)) || !end || cancelled || gpus_of(run) == 0) continue;
    // A job that hung saved nothing after it stopped.
    double worked_until = std::min(run.last_progress.value_or(*end), *end);
    for (auto [at, last] = claims.equal_range(index); at != last; ++at) {
      if (at->second.loss.kind == LossKind::downtime) worked_until = std::min(worked_until, at->second.loss.from);
    }
    const auto saved = pace_of(scene, run).saved_until(worked_until);
    if (!saved) ++unknown;
    const std::string cause = ended_by.contains(index) ? ended_by[index] : std::string(kInconclusive);
    claims.emplace(index, Claim{cause, {LossKind::downtime, index, nullptr, saved.value_or(worked_until), *end}});
  }
  if (unknown > 0) {
    notes.push_back(fmt::format(
        "The work that {} lost since a checkpoint is not counted: add the logs, or give --checkpoint-every.",
        counted(unknown, "failed job")));
  }
  return claims;
}

}  // namespace gpuwhy
