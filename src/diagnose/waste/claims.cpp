#include "diagnose/waste/claims.h"

#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

auto precedence(const Claim& claim) { return std::pair(claim.loss.kind, -claim.loss.share); }

bool ends_idle(const Run& run) {
  return std::ranges::all_of(run.seats, [](const Seat& seat) {
    const Samples load = seat[Field::utilisation];
    return load.empty() || is_idle(load.back()) || load.back().time < seat.to - seat.gpu->step;
  });
}

/// What ended or stopped a run, and when it stopped if that was before its end.
struct Finish {
  CauseName cause;
  std::optional<double> stopped;
};

void add_incident(const Scene& scene, const Incident& incident, std::vector<Claim>& claims,
                  std::map<std::size_t, Finish>& endings) {
  const Lead& root = incident.root;
  const auto claim = [&](const Loss& loss) {
    claims.push_back({root.cause, loss});
    if (loss.kind != LossKind::downtime) return;
    Finish& ending = endings[loss.run];
    ending = {root.cause, std::min(ending.stopped.value_or(loss.from), loss.from)};
  };
  const auto add = [&](const Lead& lead) {
    if (lead.tags.contains(Tag::came_back)) {
      for (const Loss& loss : lead.losses) claims.push_back({root.cause, loss});
      return;
    }
    std::ranges::for_each(lead.losses, claim);
    if (lead.run && !scene.catalog.cause(root.cause).slows) endings.try_emplace(*lead.run, Finish{root.cause});
  };
  incident.for_each_lead(add);
  const auto time = root.time();
  if (time && root.hits && root.severity == Severity::page && ends_idle(scene.runs[*root.hits]))
    claim({LossKind::downtime, *root.hits, nullptr, *time, scene.runs[*root.hits].last_seen().value_or(*time)});
}

}  // namespace

Claims::Claims(std::vector<Claim> claims) {
  std::ranges::stable_sort(claims, {}, precedence);
  for (const Claim& claim : claims) {
    Parts& parts = parts_[{claim.loss.run, claim.loss.gpu}];
    auto next = parts.upper_bound(claim.loss.from);
    double from = next == parts.begin() ? claim.loss.from : std::max(claim.loss.from, std::prev(next)->second.loss.to);
    while (from < claim.loss.to) {
      Claim part = claim;
      part.loss.to = next == parts.end() ? claim.loss.to : std::min(claim.loss.to, next->first);
      if (from < part.loss.to) parts.emplace(from, std::move(part));
      from = next == parts.end() ? claim.loss.to : (next++)->second.loss.to;
    }
  }
}

const Claim* Claims::at(std::size_t run, const Device* gpu, double time) const {
  const Claim* best = nullptr;
  for (const Device* on : {gpu, static_cast<const Device*>(nullptr)}) {
    const auto parts = parts_.find({run, on});
    if (parts == parts_.end() || time < parts->second.begin()->first) continue;
    const Claim& claim = std::prev(parts->second.upper_bound(time))->second;
    if (time <= claim.loss.to && (best == nullptr || precedence(claim) < precedence(*best))) best = &claim;
  }
  return best;
}

std::vector<double> Claims::edges(std::size_t run) const {
  std::vector<double> times;
  if (const auto parts = parts_.find({run, nullptr}); parts != parts_.end()) {
    for (const auto& [from, claim] : parts->second) times.insert(times.end(), {from, claim.loss.to});
  }
  return times;
}

Claims claims_of(const Scene& scene, const Incidents& incidents, std::vector<std::string>& notes) {
  std::vector<Claim> claims;
  std::map<std::size_t, Finish> endings;
  for (const Incident& incident : incidents) {
    const Lead& root = incident.root;
    const bool earlier_attempt = root.run && scene.runs[*root.run].superseded && root.strength > Role::notice;
    if (root.severity > Severity::info || earlier_attempt) add_incident(scene, incident, claims, endings);
  }
  std::int64_t unknown = 0;
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Run& run = scene.runs[index];
    const Finish ending = endings.contains(index) ? endings[index] : Finish{CauseId::inconclusive};
    const double end = run.failed || ending.stopped ? run.last_seen().value_or(0) : 0;
    const bool cancelled = !run.records.empty() && run.records.front()->state == "CANCELLED" && run.events.empty();
    if (end == 0 || (cancelled && !ending.stopped) || run.gpus == 0 || !scene.asks_about(run)) continue;
    const double worked_until = std::min({run.last_progress.value_or(end), ending.stopped.value_or(end), end});
    const auto saved = run.pace.saved_until(worked_until);
    if (!saved) ++unknown;
    claims.push_back({ending.cause, {LossKind::downtime, index, nullptr, saved.value_or(worked_until), end}});
  }
  if (unknown > 0) {
    notes.push_back(
        fmt::format("The work that {} lost since a checkpoint is not counted: add a log that shows one, or give "
                    "--checkpoint-every.",
                    counted(unknown, "failed job")));
  }
  std::erase_if(claims, [](const Claim& claim) { return !(claim.loss.from < claim.loss.to); });
  return Claims(std::move(claims));
}

}  // namespace gpuwhy
