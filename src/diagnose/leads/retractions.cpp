#include "diagnose/leads/retractions.h"

#include <fmt/core.h>

#include <cmath>

#include "diagnose/leads/bursts.h"

namespace gpuwhy {
namespace {

std::string device_and_day(const Event& event) {
  const double day = std::floor(event.when.exact().value_or(event.when.uptime.value_or(0)) / kDay);
  return fmt::format("{} {} {} {}", node_key(event), event.signature.text(), event.get(Capture::device), day);
}

}  // namespace

Retractions::Retractions(const Scene& scene, const Boots& boots) : scene_(scene), boots_(boots) {
  for (const Event& event : scene.evidence.events) {
    const Signature& meaning = scene.meaning(event);
    for (const auto& id : meaning.clears) clearing_[{id, event.subject.node}].push_back(&event);
    for (const auto& id : meaning.excuses) excused_.emplace(id, event.subject.node);
  }
  for (const Event& event : scene.evidence.events) {
    if (scene.meaning(event).flaps > 0 && !is_routine(event)) daily_counts_[device_and_day(event)] += event.count;
  }
}

bool Retractions::is_routine(const Event& event) const {
  return excused_.contains({event.signature, event.subject.node}) ||
         (has(scene_.meaning(event).tags, Tag::routine_at_boot) && boots_.just_started(event));
}

bool Retractions::is_cleared(const Event& event) const {
  const auto found = clearing_.find({event.signature, event.subject.node});
  return found != clearing_.end() && std::ranges::any_of(found->second, [&](const Event* end) {
           return may_share_gpu(end->subject, event.subject) &&
                  end->get(Capture::device) == event.get(Capture::device) && comes_after(*end, event);
         });
}

bool Retractions::flaps(const Event& event) const {
  const auto found = daily_counts_.find(device_and_day(event));
  return found != daily_counts_.end() && found->second >= scene_.meaning(event).flaps;
}

bool Retractions::comes_after(const Event& later, const Event& event) const {
  const bool one_file = later.source.input == event.source.input;
  // Uptimes can be compared only within one boot.
  if (one_file && later.last.uptime && event.last.uptime) {
    const int restarts = boots_.place(event).restarts_after - boots_.place(later).restarts_after;
    if (restarts != 0) return restarts > 0;
  }
  const auto between = gap(moment_of(scene_, event, true), moment_of(scene_, later, true)).value_or(0);
  return between > 0 || (between == 0 && one_file && later.last_line > event.last_line);
}

}  // namespace gpuwhy
