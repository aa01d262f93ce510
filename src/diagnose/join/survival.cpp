#include <limits>

#include "diagnose/join/join.h"

namespace gpuwhy {
namespace {

/// The non-zero exits, by file and line.
using Exits = std::map<std::pair<std::uint32_t, std::int64_t>, const Event*>;

const Event* next_exit(const Exits& exits, const Event& event) {
  const auto next = exits.upper_bound({event.source.input, event.last_line});
  return next != exits.end() && next->first.first == event.source.input ? next->second : nullptr;
}

bool outlived_in_its_file(const Event& event, const Signature& meaning, const Event* later_exit) {
  // Output that was buffered, or ranks that have not noticed yet, can print a few steps after a process has died.
  constexpr int kOwnStepsInFlight = 3;
  constexpr int kOthersStepsInFlight = 20;
  const bool exits = later_exit != nullptr;
  Aftermath after = event.after;
  if (exits) {  // What follows an exit is another program's work.
    after.steps -= later_exit->after.steps;
    after.own_steps = std::min(after.own_steps, after.steps);
    after.losses -= later_exit->after.losses;
  }
  if (event.count < meaning.threshold) return true;
  if (meaning.cleared_by == ClearedBy::nothing) return false;
  // Python exits with status 1 on an exception that nothing caught.
  if (exits && !event.get(Capture::raised).empty() && later_exit->get(Capture::status) == "1" &&
      after.own_steps <= kOthersStepsInFlight) {
    return false;
  }
  if (meaning.cleared_by == ClearedBy::loss) return after.losses > (exits ? kOwnStepsInFlight : 0);
  // An exception that reached the top of the script ends its process, and so does an error that CUDA never clears.
  const bool deadly = has(meaning.tags, Tag::sticky) || !event.get(Capture::uncaught).empty();
  if (exits || deadly) return after.own_steps > kOwnStepsInFlight || after.steps > kOthersStepsInFlight;
  // Ranks that leave at different times complain of each other.
  if (event.after_finish && meaning.role < Role::fault && event.get(Capture::raised).empty()) return true;
  return after.own_steps > 0 || after.steps > 2 || after.finishes > 0;
}

/// Logs that name no job may be of different runs, so they do not speak for each other.
bool outlived_elsewhere(const Run& run, const Event& event, const Signature& meaning) {
  return !run.job.empty() && meaning.cleared_by == ClearedBy::progress && event.last.latest &&
         run.last_progress > event.last.latest->seconds + 5 * kMinute;
}

/// The last line of each file that speaks against a signature's lines: those before it, or all.
std::map<std::pair<std::uint32_t, std::string_view>, std::int64_t> clearances(const Run& run, const Scene& scene) {
  std::map<std::pair<std::uint32_t, std::string_view>, std::int64_t> lines;
  for (const Event* event : run.events) {
    const Signature& meaning = scene.meaning(*event);
    for (const auto& id : meaning.clears) {
      auto& line = lines[{event->source.input, id}];
      line = std::max(line, event->last_line);
    }
    for (const auto& id : meaning.excuses) lines[{event->source.input, id}] = std::numeric_limits<std::int64_t>::max();
  }
  return lines;
}

/// Where a file's progress is in no form that is known, a long sequel with no other failure shows that it went on.
void outlive_noise(Run& run, const Scene& scene) {
  constexpr std::int64_t kLongSequel = 150;
  const auto is_noise = [&](const Event* event) {
    return has(scene.meaning(*event).tags, Tag::may_be_noise) && event->get(Capture::raised).empty();
  };
  std::set<std::uint32_t> failing;
  for (const Event* event : run.events) {
    const bool near_end = event->last_line + kLongSequel > scene.evidence.inputs[event->source.input].lines;
    if (scene.meaning(*event).is_failure() && !run.outlived.contains(event) && (near_end || !is_noise(event)))
      failing.insert(event->source.input);
  }
  for (const Event* event : run.events) {
    if (is_noise(event) && !failing.contains(event->source.input)) run.outlived.insert(event);
  }
  run.failed = run.failed || !failing.empty();
}

}  // namespace

void judge_survival(Run& run, const Scene& scene) {
  Exits exits;
  for (const Event* event : run.events) {
    if (event->kind == Kind::exit) exits.emplace(std::pair(event->source.input, event->last_line), event);
  }
  auto cleared_until = clearances(run, scene);
  const auto is_complete = [](const JobRecord* record) { return record->state == "COMPLETED"; };
  // A script can end well after its program failed, so the scheduler's word clears only what is weak.
  const bool completed = exits.empty() && !run.records.empty() && std::ranges::all_of(run.records, is_complete);
  for (const Event* event : run.events) {
    const Signature& meaning = scene.meaning(*event);
    if (!meaning.is_failure()) continue;
    if (cleared_until[{event->source.input, meaning.id}] > event->last_line ||
        outlived_in_its_file(*event, meaning, next_exit(exits, *event)) || outlived_elsewhere(run, *event, meaning) ||
        (completed && meaning.role < Role::fault && event->get(Capture::raised).empty())) {
      run.outlived.insert(event);
    }
  }
  outlive_noise(run, scene);
}

}  // namespace gpuwhy
