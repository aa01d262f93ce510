#include "diagnose/leads/bursts.h"

namespace gpuwhy {

std::string node_key(const Observation& seen) {
  return seen.subject.node.empty() ? "input " + std::to_string(seen.source.input) : seen.subject.node;
}

std::vector<Burst> bursts_of(const Scene& scene, std::vector<const Event*> events) {
  std::map<std::tuple<std::string, std::string, std::optional<std::uint32_t>, bool>, Burst> by_gpu;
  std::ranges::stable_sort(events, {}, [](const Event* event) {
    return std::tuple(event->when.exact().value_or(0), event->source.input, event->source.line);
  });
  for (const Event* event : events) {
    // Lines with no wall clock can be placed only among their own kind, in their own file.
    const Moment moment = moment_of(scene, *event);
    const auto own_file = moment.exact() ? std::nullopt : std::optional(moment.input);
    by_gpu[{node_key(*event), gpu_key(event->subject), own_file, own_file && moment.line == 0}].push_back(event);
  }

  std::vector<Burst> bursts;
  for (const auto& entry : by_gpu) {
    Moment end;
    int pid = 0;
    for (const Event* event : entry.second) {
      const Moment start = moment_of(scene, *event);
      const auto silence = gap(end, start);
      const bool rebooted = !start.exact() && silence.value_or(0) < -kBurstSilence && start.line > end.line;
      // Only the process tells one fault of an application from the next.
      const bool other_process = pid != 0 && event->subject.pid.value_or(pid) != pid &&
                                 has(scene.meaning(*event).tags, Tag::app_fault) && silence.value_or(1) >= 1;
      const auto whose = event->get(Capture::whose);
      const bool other_work = !whose.empty() && !bursts.empty() && !bursts.back().back()->get(Capture::whose).empty() &&
                              bursts.back().back()->get(Capture::whose) != whose &&
                              has(scene.meaning(*event).tags, Tag::app_fault);
      if (event == entry.second.front() || other_work || silence > kBurstSilence || rebooted || other_process) {
        bursts.emplace_back();
        pid = 0;
        end = {};
      }
      bursts.back().push_back(event);
      pid = event->subject.pid.value_or(pid);
      if (const Moment last = moment_of(scene, *event, true); gap(end, last).value_or(0) >= 0) end = last;
    }
  }
  return bursts;
}

}  // namespace gpuwhy
