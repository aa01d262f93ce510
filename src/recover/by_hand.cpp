#include "recover/by_hand.h"

#include <cmath>

#include "recover/journal.h"
#include "recover/reset_log.h"

namespace gpuwhy {

void record_reset_by_hand(Machine& machine, Situation situation, const Subject& gpu, const std::string& by) {
  constexpr double kSameReset = 30 * kMinute;
  // The agent may have noticed it, and it must not count twice.
  const auto noticed = std::find_if(situation.past.rbegin(), situation.past.rend(), [&](const PastEvent& event) {
    return event.kind == Kind::gpu_reset && is_same_gpu(event.subject, gpu) &&
           capture(event.captures, Capture::by).empty() && std::abs(event.latest() - situation.time) < kSameReset;
  });
  const PastEvent known = noticed == situation.past.rend() ? PastEvent{.first = situation.time} : *noticed;
  std::erase_if(situation.past, [&](const PastEvent& event) { return event.key == known.key; });
  PastEvent event = reset_event(situation, gpu, {by});
  event.key = known.key;
  event.first = known.first;
  machine.remember(event);
  Record entry = Record{"recorded_reset"}.set("by", by);
  machine.write_journal(set_gpu(entry, gpu));
}

void lift_quarantine(Machine& machine, const Subject& gpu, const std::string& by) {
  Record entry = Record{"unquarantine"}.set("by", by);
  machine.write_journal(set_gpu(entry, gpu));
  machine.remember({.subject = gpu,
                    .kind = Kind::quarantine_lifted,
                    .signature = SignatureId::quarantine_lifted,
                    .captures = {{Capture::by, by}}});
}

}  // namespace gpuwhy
