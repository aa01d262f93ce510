#include "read/clock_passes.h"

namespace gpuwhy {

int ClockPasses::pass_of(const Event& event) {
  if (by_host_.size() == kMostHosts) by_host_.clear();
  const auto [entry, is_new] = by_host_.try_emplace(event.subject.node);
  HostClock& clock = entry->second;
  if (is_new) clock.pass = ++passes_;
  const When& when = event.when;
  if (event.kind != Kind::xid || (!when.uptime && !when.earliest)) return clock.pass;
  if (clock.line > 0) {
    const bool same_style = clock.when.uptime.has_value() == when.uptime.has_value() &&
                            clock.when.earliest.has_value() == when.earliest.has_value();
    const double step = elapsed(clock.when, when).value_or(0);
    const bool same_again = step == 0 && when.uptime && event.source.line > clock.line + 1;
    if (!same_style || step < 0 || same_again) clock.pass = ++passes_;
  }
  clock = {when, event.source.line, clock.pass};
  return clock.pass;
}

}  // namespace gpuwhy
