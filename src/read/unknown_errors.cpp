#include "read/unknown_errors.h"

#include "read/limits.h"

namespace gpuwhy {

void UnknownErrors::add(Event event, std::uint64_t shape) {
  constexpr std::size_t kFirstKept = 4;
  constexpr std::size_t kMostKept = 8;
  constexpr int kStepsThatOutlive = 20;
  if (!run_.empty()) {
    const Event& last = run_.back().event;
    const int work = event.after.steps + event.after.work - last.after.steps - last.after.work;
    if (last.attempt != event.attempt || work > kStepsThatOutlive) close_run(last.attempt != event.attempt);
  }
  const auto same = std::ranges::find_if(run_, [&](const Kept& kept) {
    return kept.shape == shape && kept.event.signature == event.signature && kept.event.get(Capture::handled).empty() &&
           kept.event.after.steps == event.after.steps && kept.event.after.finishes == event.after.finishes;
  });
  if (same != run_.end()) {
    same->event.count += event.count;
    same->event.last = event.last;
    same->event.last_line = event.last_line;
    same->event.after = event.after;
    return;
  }
  if (run_.size() == kMostKept) {
    // A line that is only suspicious gives way before an error does.
    const auto weak = std::ranges::find(run_, SignatureId::suspicious_line,
                                        [](const Kept& kept) -> const SignatureName& { return kept.event.signature; });
    run_.erase(weak != run_.end() ? weak : run_.begin() + kFirstKept);
  }
  run_.push_back({std::move(event), shape});
}

void UnknownErrors::bound_by(const std::optional<Stamp>& stamp) {
  for (Kept& kept : run_) {
    for (When* when : {&kept.event.when, &kept.event.last}) {
      if (!when->latest) when->latest = stamp;
    }
  }
}

void UnknownErrors::close_run(bool keep) {
  if (earlier_.size() > kMostEventsOfAKind) earlier_.clear();
  for (Kept& kept : run_) {
    if (keep) earlier_.push_back(std::move(kept.event));
  }
  run_.clear();
}

void UnknownErrors::merge_into(std::vector<Event>& events) && {
  close_run(true);
  if (earlier_.empty()) return;
  std::vector<Event> all;
  all.reserve(events.size() + earlier_.size());
  auto next = earlier_.begin();
  for (Event& event : events) {
    for (; next != earlier_.end() && next->source.line < event.source.line; ++next) all.push_back(std::move(*next));
    all.push_back(std::move(event));
  }
  std::move(next, earlier_.end(), std::back_inserter(all));
  events = std::move(all);
}

}  // namespace gpuwhy
