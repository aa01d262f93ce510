#include <cmath>

#include "diagnose/join/join.h"

namespace gpuwhy {
namespace {

constexpr double kZoneStep = 30 * kMinute;
constexpr double kWidestZone = 14 * kHour;
constexpr double kReactionTime = 15;  // From a GPU's fault to the line that a job prints about it.
constexpr double kLongestStep = 10 * kMinute;
constexpr std::size_t kFirstFailures = 64;

bool same_victim(const Subject& xid, const Subject& failure) {
  return may_share_gpu(xid, failure) && ((xid.pid && xid.pid == failure.pid) ||
                                         (!xid.node.empty() && xid.node == failure.node && xid.pci == failure.pci));
}

/// Many nodes log in UTC while their jobs print local time. The job's zone is then the one shift worth trying.
void try_utc(Scene& scene, const Run& run, std::set<std::uint32_t>& aligned) {
  const Event* start = run.find(Kind::start_time);
  if (start == nullptr || !start->when.latest || !run.failed || !run.last_progress || !run.end) return;
  const double shift = start->when.latest->zone.value_or(0) * kMinute;
  const double until = std::min(*run.end, *run.last_progress + kLongestStep) + kReactionTime;
  for (const Event& event : scene.evidence.events) {
    const Signature& meaning = scene.meaning(event);
    if (meaning.about != About::node || !meaning.is_failure() || !event.when.latest || event.when.latest->zone ||
        !run.nodes.contains(event.subject.node))
      continue;
    const auto meets_failure = [&](double time) { return time >= *run.last_progress && time <= until; };
    if (meets_failure(event.when.latest->seconds)) aligned.insert(event.source.input);
    if (meets_failure(event.when.latest->seconds + shift)) scene.clock_shifts.emplace(event.source.input, shift);
  }
}

}  // namespace

void align_zones(Scene& scene) {
  const Run* run = scene.focused();
  if (run == nullptr) return;
  std::vector<const Event*> failures;
  for (const Event* event : run->events) {
    const Signature& meaning = scene.meaning(*event);
    if (meaning.is_failure() && !meaning.witness && event->when.latest && failures.size() < kFirstFailures)
      failures.push_back(event);
  }
  std::set<std::uint32_t> aligned;
  for (const Event* xid : scene.events(Kind::xid)) {
    const auto time = xid->when.exact();
    if (!time || !scene.meaning(*xid).is_failure()) continue;
    for (const Event* failure : failures) {
      if (!same_victim(xid->subject, failure->subject) || !failure->when.latest || !xid->when.latest) continue;
      const double apart = failure->when.latest->seconds - *time;
      const double shift = std::round(apart / kZoneStep) * kZoneStep;
      const bool zones_known = xid->when.latest->zone && failure->when.latest->zone;
      if (shift == 0) aligned.insert(xid->source.input);
      if (!zones_known && std::abs(apart - shift) <= kReactionTime && std::abs(shift) <= kWidestZone) {
        scene.clock_shifts.emplace(xid->source.input, shift);
      }
    }
  }
  try_utc(scene, *run, aligned);
  std::erase_if(scene.clock_shifts, [&](const auto& entry) { return aligned.contains(entry.first); });
  for (Event& event : scene.evidence.events) {
    const auto shift = scene.clock_shifts.find(event.source.input);
    if (shift == scene.clock_shifts.end() || scene.meaning(event).about != About::node) continue;
    for (auto* stamp : {&event.when.earliest, &event.when.latest, &event.last.earliest, &event.last.latest}) {
      if (*stamp) (*stamp)->seconds += shift->second;
    }
  }
}

}  // namespace gpuwhy
