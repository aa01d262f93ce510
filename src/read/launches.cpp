#include "read/launches.h"

#include <utility>

#include "read/limits.h"
#include "read/ordinary_lines.h"

namespace gpuwhy {
namespace {

constexpr int kStepsWatched = 100;             // Enough to know that a job outlived an error.
constexpr double kLongestGrace = 2 * kMinute;  // That a job goes on working after it has been ended.

int writer_of(const Event& event) { return event.subject.rank.value_or(event.task.value_or(-1)); }
int writer_of(const Line& line) { return line.rank.value_or(line.task.value_or(-1)); }

/// A launcher may print no year where its job does.
bool is_after_pause(std::optional<Stamp> now, std::optional<Stamp> before) {
  constexpr double kHalfYear = 182 * kDay;
  if (!now || !before) return false;
  if (!now->has_year && before->has_year) now = with_year_before(*now, before->seconds + kHalfYear);
  if (now->has_year && !before->has_year) before = with_year_before(*before, now->seconds + kHalfYear);
  return now->seconds - before->seconds > kLongestGrace;
}

}  // namespace

bool Launches::is_foreign() const {
  return now_.other_program || (!now_.dead_service.empty() && !service_.empty() && service_ != now_.dead_service);
}

void Launches::begin_launch(int attempt) {
  earlier_[attempt_] = std::exchange(now_, {}).tally;
  attempt_ = attempt;
}

void Launches::take_line(const Line& line, const std::optional<Stamp>& clock) {
  service_ = line.service;
  if (line.command) {
    if (now_.failed && !line.message.empty() && line.message == command_) return begin_launch(++latest_);
    if (!now_.failed) command_ = line.message;
    now_.other_program = now_.failed;
  } else if (!line.message.empty() && std::exchange(after_hole_, false) && now_.failed) {
    // A process that writes on after its file was truncated leaves NULs before its lines. So does a node that crashed,
    // but then time has passed.
    begin_launch(is_after_pause(line.stamp, clock) ? ++latest_ : --oldest_);
  }
}

bool Launches::begins_launch(const Line& line, const std::optional<Stamp>& clock) {
  constexpr std::int64_t kStartOfAFile = 8;
  constexpr std::ptrdiff_t kFewestLetters = 8;
  if (std::ranges::count_if(line.message, is_letter) < kFewestLetters) return false;
  const Opening seen{shape_of(line.message), writer_of(line)};
  const bool at_start = attempt_ == 0 && !now_.failed && now_.tally.all.steps == 0;
  const bool is_first = !opening_.empty() && opening_.front() == seen;
  const bool is_second = std::exchange(after_first_, is_first) && opening_.size() == 2 && opening_.back() == seen;
  // A line that every rank prints, or that the program prints again and again, marks no start.
  if (at_start && is_first) opening_repeats_ = true;
  if (at_start && opening_.size() < 2 && line.number <= kStartOfAFile) opening_.push_back(seen);
  if (!now_.in_doubt) return false;
  const bool after_pause = is_after_pause(line.stamp, clock);
  const bool opens_again = is_first && !opening_repeats_;
  if (opens_again && after_pause) return true;
  if (!now_.died) return false;
  return (is_second && !opening_repeats_) || ((opens_again || after_pause) && words_.start_up.found_in(line.message));
}

void Launches::take_ordinary(const Line& line, const std::optional<Stamp>& clock, bool shows_work) {
  if (is_foreign()) return;
  if (!shows_work && begins_launch(line, clock)) begin_launch(++latest_);
  Aftermath& all = now_.tally.all;
  if (shows_work) ++all.work;
  if (writer_of(line) != now_.failed_writer && now_.failed_writer >= 0) return;
  ++all.lines;
  if (line.level == Level::info) ++all.info_lines;
}

bool Launches::begins_launch(const Event& event, const Signature& meaning) const {
  if (event.kind == Kind::job_start) return now_.ended || (!job_.empty() && event.subject.job != job_);
  if (event.kind == Kind::restart) return now_.failed;
  // A script's next program starts at once, and may fail for the first one's failure. A later one is a new try.
  if (event.kind == Kind::launch && !event.when.exact()) return false;
  if (event.kind == Kind::launch)
    return is_after_pause(event.when.earliest, now_.exited ? now_.exited->earliest : now_.death);
  // A requeued job appends to its log, and need not announce itself.
  return meaning.role == Role::progress && now_.ended && elapsed(*now_.ended, event.when) > kLongestGrace;
}

void Launches::take_event(const Event& event, const Signature& meaning) {
  if ((!is_foreign() || now_.other_program) && begins_launch(event, meaning)) begin_launch(++latest_);
  if (event.kind == Kind::launch) {
    now_.exited.reset();
    now_.death.reset();
  }
  if (event.kind == Kind::exit && event.when.latest) now_.exited = event.when;
  if (event.kind == Kind::job_start) job_ = event.subject.job;
  if (event.kind == Kind::job_end) now_.ended = event.when;
  if (event.kind == Kind::finish && !is_foreign()) {
    now_.finished = true;
    now_.in_doubt = false;
    ++now_.tally.all.finishes;
  }
  if (meaning.role == Role::progress && !is_foreign()) take_progress(event);
  if (meaning.is_failure() || event.kind == Kind::stop) take_failure(event, meaning);
}

void Launches::take_failure(const Event& event, const Signature& meaning) {
  now_.in_doubt = true;
  now_.failed_writer = meaning.witness && event.kind != Kind::unknown_error ? -1 : writer_of(event);
  if (event.signature == SignatureId::suspicious_line) return;
  now_.failed = true;
  now_.other_program = false;
  now_.watch_until = now_.tally.all.steps + kStepsWatched;
  const bool crashed =
      event.kind == Kind::exit || event.signature == SignatureId::fatal_line || !event.get(Capture::uncaught).empty();
  now_.died = now_.died || crashed || event.kind == Kind::job_end || event.kind == Kind::stop;
  if (crashed && now_.dead_service.empty()) now_.dead_service = service_;
  if (!event.get(Capture::uncaught).empty()) now_.death = event.when.earliest;
}

void Launches::take_progress(const Event& event) {
  // A progress bar is drawn once more as its program dies, and every rank may print the same step.
  const auto step = event.get(Capture::step);
  if (!step.empty() && step == now_.last_step) return;
  now_.last_step = step;
  now_.finished = now_.in_doubt = now_.died = false;
  now_.dead_service.clear();
  now_.death.reset();
  Tally& tally = now_.tally;
  ++tally.all.steps;
  if (!event.get(Capture::loss).empty()) ++tally.all.losses;
  if (tally.steps_by_writer.size() < kMostRecords) ++tally.steps_by_writer[writer_of(event)];
}

Aftermath Launches::tally_for(const Event& event) const {
  const auto earlier = earlier_.find(event.attempt);
  const Tally& tally = earlier != earlier_.end() ? earlier->second : now_.tally;
  Aftermath so_far = tally.all;
  const auto own = tally.steps_by_writer.find(writer_of(event));
  so_far.own_steps = own == tally.steps_by_writer.end() ? 0 : own->second;
  return so_far;
}

}  // namespace gpuwhy
