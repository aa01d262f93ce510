#include "diagnose/join/endings.h"

#include <utility>

namespace gpuwhy {
namespace {

std::map<std::uint32_t, Episode> episodes_of(const Run& run, const Scene& scene) {
  const auto is_complete = [](const JobRecord* record) { return record->state == "COMPLETED"; };
  const bool completed = !run.records.empty() && std::ranges::all_of(run.records, is_complete);
  std::map<std::uint32_t, Episode> by_input;
  std::map<std::uint32_t, double> last_progress;
  for (const Event* event : run.events) {
    by_input[event->source.input].events.push_back(event);
    if (scene.meaning(*event).role != Role::progress || !event->last.earliest) continue;
    double& last = last_progress[event->source.input];
    last = std::max(last, event->last.earliest->seconds);
  }
  std::multimap<double, std::uint32_t, std::greater<>> latest;
  for (const auto& [index, time] : last_progress) latest.emplace(time, index);
  for (auto& [index, episode] : by_input) {
    episode.last_line = scene.evidence.inputs[index].lines;
    episode.completed = completed;
    // Logs that name no job may be of different runs, so they do not speak for each other.
    const auto other = std::ranges::find_if(latest, [own = index](const auto& entry) { return entry.second != own; });
    if (!run.job.empty() && other != latest.end()) episode.worked_until = other->first;
  }
  return by_input;
}

void judge_ending(Run& run, const Scene& scene) {
  for (auto& entry : episodes_of(run, scene)) {
    Episode& episode = entry.second;
    judge_episode(scene.catalog, episode);
    run.outlived.merge(episode.outlived);
    run.wrappers.merge(episode.wrappers);
    if (episode.ending <= run.ending) continue;
    run.ending = episode.ending;
    run.last_sign = episode.last_sign;
  }
  // A job that is stopped leaves with a status, which the scheduler may call a failure.
  const auto shows_failure = [&](const JobRecord* record) {
    const Signature* meaning = scene.catalog.find("state_" + lower(record->state));
    return meaning != nullptr && (meaning->role > Role::echo || run.ending != LogEnding::stopped);
  };
  run.failed = run.ending == LogEnding::failed || std::ranges::any_of(run.records, shows_failure);
}

}  // namespace

void judge_endings(Scene& scene) {
  for (auto run = scene.runs.begin(); run != scene.runs.end(); ++run) {
    judge_ending(*run, scene);
    // An attempt that has only begun does not yet take over from the one that failed.
    if (run->ending == LogEnding::silent && run->records.empty()) continue;
    for (auto earlier = std::reverse_iterator(run); earlier != scene.runs.rend(); ++earlier) {
      if (earlier->job != run->job || std::exchange(earlier->superseded, true)) break;
    }
  }
}

}  // namespace gpuwhy
