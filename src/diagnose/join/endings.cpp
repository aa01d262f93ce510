#include "diagnose/join/endings.h"

#include <utility>

namespace gpuwhy {
namespace {

std::map<std::uint32_t, Episode> episodes_of(const Run& run, const Scene& scene) {
  const auto is_complete = [](const JobRecord* record) { return record->state == "COMPLETED"; };
  const bool completed = !run.records.empty() && std::ranges::all_of(run.records, is_complete);
  std::map<std::uint32_t, Episode> by_input;
  for (const Event* event : run.events) by_input[event->source.input].events.push_back(event);
  for (auto& [index, episode] : by_input) {
    episode.last_line = scene.evidence.inputs[index].lines;
    episode.completed = completed;
    // Logs that name no job may be of different runs, so they do not speak for each other.
    if (!run.job.empty()) episode.worked_until = run.last_progress;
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
