#include <cmath>

#include "diagnose/join/join.h"

namespace gpuwhy {
namespace {

/// Whether two runs of like lines may be one, as two logs wrote it down.
bool same_time(const Event& a, const Event& b) {
  if (a.when.uptime && b.when.uptime && a.last.uptime && b.last.uptime) {
    return *a.when.uptime <= *b.last.uptime + 0.01 && *b.when.uptime <= *a.last.uptime + 0.01;
  }
  const auto a_first = a.when.exact();
  const auto b_first = b.when.exact();
  if (!a_first || !b_first) return true;
  if (*a_first <= b.last.exact().value_or(*b_first) + kClockDrift &&
      *b_first <= a.last.exact().value_or(*a_first) + kClockDrift) {
    return true;
  }
  const double apart = std::abs(*a_first - *b_first);
  const bool zone_unknown = a.when.earliest->zone.has_value() != b.when.earliest->zone.has_value();
  return zone_unknown && apart <= 14 * kHour && std::abs(std::remainder(apart, 30 * kMinute)) <= 2;
}

}  // namespace

void drop_duplicate_xids(Evidence& evidence) {
  constexpr std::size_t kMostTwins = 10'000;
  struct Kept {
    Event* event;
    std::vector<std::pair<std::uint32_t, int>> logs;  ///< Those that it already stands for.
  };
  std::map<std::tuple<std::string_view, std::string_view, std::string_view, std::string_view, std::optional<int>>,
           std::vector<Kept>>
      alike;
  std::vector<std::pair<Event*, Captures::value_type>> later;  // The keys above point into the captures.
  for (Event& event : evidence.events) {
    if (event.kind != Kind::xid) continue;
    const std::pair log(event.source.input, event.pass);
    auto& kept = alike[{event.subject.node, event.subject.pci, event.get(Capture::xid_number), event.signature,
                        event.subject.pid}];
    const auto twin = std::ranges::find_if(
        kept, [&](const Kept& other) { return !has(other.logs, log) && same_time(*other.event, event); });
    if (twin == kept.end()) {
      if (kept.size() < kMostTwins) kept.push_back({&event, {log}});
      continue;
    }
    Event& first = *twin->event;
    twin->logs.push_back(log);
    first.count = std::max(first.count, event.count);
    // A dmesg that is pasted twice is known for one boot only by the lines that both copies hold.
    if (first.source.input == event.source.input && !first.when.exact() && !event.when.exact() && event.last.uptime) {
      first.last = event.last;
      first.last_line = event.last_line;
    }
    // The history knows whose work it was.
    if (first.subject.job.empty()) first.subject.job = event.subject.job;
    for (const auto& entry : event.captures) {
      if (first.get(entry.first).empty()) later.emplace_back(&first, entry);
    }
    if (!first.when.exact() && event.when.exact()) {
      first.when = {event.when.earliest, event.when.latest, first.when.uptime};
      first.last = {event.last.earliest, event.last.latest, first.last.uptime};
    }
    event.count = 0;
  }
  for (auto& entry : later) entry.first->captures.push_back(std::move(entry.second));
  std::erase_if(evidence.events, [](const Event& event) { return event.count == 0; });
}

}  // namespace gpuwhy
