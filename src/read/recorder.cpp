#include "read/recorder.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "read/bystanders.h"

namespace gpuwhy {
namespace {

constexpr int kStepsWatched = 100;             // Enough to know that a job outlived an error.
constexpr double kLongestGrace = 2 * kMinute;  // That a job goes on working after Slurm has ended it.

std::string quote_of(const Line& line, std::size_t from) {
  constexpr std::size_t kShortestQuote = 12;
  constexpr std::size_t kLeadIn = 100;
  auto text = line.message.size() < kShortestQuote ? trim(line.text) : line.message;
  if (from > kLeadIn) text.remove_prefix(std::min(from, line.message.size() - kLeadIn / 2));
  if (text.size() <= kLongestQuote) return std::string(text);
  std::size_t end = kLongestQuote;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80) --end;
  return std::string(text.substr(0, end)) + "…";
}

/// Moves the captures that name the subject, or the time, to their places.
void take_identity(Event& event) {
  Subject& subject = event.subject;
  std::erase_if(event.captures, [&](const auto& entry) {
    const auto& [name, value] = entry;
    if (name == Capture::node) {
      subject.node = short_host(value);
    } else if (name == Capture::pci) {
      subject.pci = normal_pci(value);
    } else if (name == Capture::uuid) {
      subject.uuid = value;
    } else if (name == Capture::job) {
      subject.job = value;
    } else if (name == Capture::program) {
      subject.program = value;
    } else if (name == Capture::gpu) {
      subject.gpu = to_int(value);
    } else if (name == Capture::pid) {
      subject.pid = to_int(value);
    } else if (name == Capture::rank) {
      if (!subject.rank) subject.rank = to_int(value);
    } else if (name == Capture::time) {
      if (const auto stamp = parse_stamp(value)) event.when = When::at(stamp);
    } else {
      return false;
    }
    return true;
  });
}

int writer_of(const Event& event) { return event.subject.rank.value_or(event.task.value_or(-1)); }

/// Seconds from one to the other by a clock that both have.
std::optional<double> elapsed(const When& from, const When& to) {
  if (from.uptime && to.uptime) return *to.uptime - *from.uptime;
  if (from.earliest && to.earliest) return to.earliest->seconds - from.earliest->seconds;
  return std::nullopt;
}

/// The host that a command's output is about: the prompt's own, unless the command reaches elsewhere.
std::string_view target_of(const Line& prompt) {
  static constexpr std::array<std::string_view, 7> kRemote{"kubectl", "oc", "srun", "pdsh", "clush", "ansible", "cat"};
  auto arguments = words(prompt.message);
  std::erase(arguments, "sudo");
  if (arguments.size() > 1 && arguments[0] == "ssh") return arguments[1].substr(arguments[1].find('@') + 1);
  const bool reads_own_file =
      arguments.size() > 1 && (arguments[1].starts_with("/proc") || arguments[1].starts_with("/var/log"));
  return !arguments.empty() && has(kRemote, arguments[0]) && !reads_own_file ? "" : prompt.host;
}

}  // namespace

Recorder::Recorder(const Catalog& catalog, std::string file, Origin origin)
    : catalog_(catalog), progress_(catalog.vocabulary) {
  evidence_.inputs.push_back({.file = std::move(file), .origin = origin});
}

void Recorder::saw(std::string_view format) {
  auto& formats = evidence_.inputs.front().formats;
  if (!format.empty() && !has(formats, format)) formats.emplace_back(format);
}

void Recorder::problem(std::string text, bool incomplete) {
  Input& input = evidence_.inputs.front();
  if (input.problem.empty()) input.problem = std::move(text);
  input.incomplete = input.incomplete || incomplete;
}

void Recorder::overflow(std::size_t limit, std::string_view what) {
  Input& input = evidence_.inputs.front();
  // What was lost matters more than an earlier remark.
  if (!std::exchange(input.incomplete, true))
    input.problem = fmt::format("holds more than {} {}; the rest were left out", limit, what);
}

std::vector<std::string> Recorder::hosts_in(std::string_view list) {
  constexpr std::size_t kMostListed = 4'000'000;
  std::vector<std::string> hosts;
  if (hosts_listed_ <= kMostListed) hosts = expand_hosts(list);
  if (hosts.size() == kMostHosts) overflow(kMostHosts - 1, "hosts in one list");
  if ((hosts_listed_ += hosts.size()) <= kMostListed) return hosts;
  overflow(kMostListed, "hosts in all its lists");
  return {};
}

void Recorder::set_host(std::string_view host, bool of_job) {
  host_ = short_host(host);
  host_of_job_ = of_job;
}

void Recorder::pass_over(const Line& line) {
  if (line.command) {
    set_host(target_of(line));
    clock_.reset();
    untimed_.clear();
    other_program_ = failed_;
  }
  if (line.system) {
    saw("kernel_log");
    const std::string_view host = line.host.empty() ? host_ : line.host;
    if (!host.empty() && hosts_.size() < kMostHosts && !hosts_.contains(host)) hosts_.emplace(host);
  }
  if (!line.stamp) return;
  When& covers = evidence_.inputs.front().covers;
  if (!covers.earliest) covers.earliest = line.stamp;
  covers.latest = line.stamp;
  if (line.system) return;
  clock_ = line.stamp;
  clock_line_ = line.number;
  for (const std::size_t index : untimed_) {
    Event& event = evidence_.events[index];
    for (When* when : {&event.when, &event.last}) {
      if (!when->latest) when->latest = clock_;
    }
  }
  untimed_.clear();
}

Observation Recorder::observe(const Line& line, About about, std::size_t from) const {
  Observation observation{.source = {0, line.number, quote_of(line, from)}, .when = When::at(line.stamp)};
  observation.when.uptime = line.uptime;
  observation.subject.node = short_host(line.host);
  if (observation.subject.node.empty() && (about == About::node || host_of_job_)) observation.subject.node = host_;
  if (about == About::job) {
    observation.subject.rank = line.rank;
    observation.subject.pid = line.pid;
    observation.subject.job = job_;
    if (!line.stamp) observation.when.earliest = clock_;
  }
  return observation;
}

std::optional<Stamp> Recorder::stamp_above(const Line& line) const {
  return line.number - clock_line_ <= 2 ? clock_ : std::nullopt;
}

void Recorder::record(Observation observation, const SignatureName& signature, Captures captures) {
  const Signature& meaning = catalog_.signature(signature);
  record(std::move(observation), {&meaning, &meaning, std::move(captures)}, nullptr);
}

void Recorder::record(Observation observation, Match match, const Line* line, std::vector<Source> opening) {
  const Signature& meaning = *match.meaning;
  saw(match.line->format);
  Event event{std::move(observation), match.line->kind, meaning.id, std::move(match.captures), std::move(opening)};
  take_identity(event);
  event.last = event.when;
  event.last_line = event.source.line;
  if (line != nullptr) {
    event.task = line->task;
    event.count = line->repeats;
    if (line->system && meaning.about == About::job && meaning.is_failure())
      event.captures.emplace_back(Capture::by_service, "yes");
  }
  if (meaning.about == About::node) event.pass = pass_of(event);
  track(event, meaning);
  event.attempt = attempt_;
  event.after_finish = finished_;
  event.context = match.line->role == Role::context;
  event.after = tally_for(event);
  if (line != nullptr && line->measured && meaning.role == Role::progress) progress_.read(event, line->message);
  if (const auto step = leading_number(event.get(Capture::checkpoint)))
    progress_.add(event, attempt_, Field::checkpoint, *step);
  fold(std::move(event), meaning);
}

void Recorder::measure(const Line& line, std::optional<int> rank, const FieldName& field, double value) {
  saw("job_log");
  Observation where = observe(line, About::job);
  where.subject.rank = rank;
  progress_.add(where, attempt_, field, value);
}

void Recorder::keep(Series series) {
  evidence_.inputs.front().covers.widen(series.when);
  evidence_.series.push_back(std::move(series));
}

bool Recorder::watches_progress() const { return tally_.all.steps < watch_until_; }

void Recorder::track(const Event& event, const Signature& meaning) {
  if (event.kind == Kind::host) set_host(event.subject.node);
  if (meaning.about != About::job) return;
  const bool another_job = event.kind == Kind::job_start && !job_.empty() && event.subject.job != job_;
  // A requeued job appends to its log, and need not announce itself.
  const bool runs_again = ended_ && meaning.role == Role::progress && elapsed(*ended_, event.when) > kLongestGrace;
  // A script's next program starts at once, and may fail for the first one's failure. One that starts later is a new
  // try.
  const bool launched_again = event.kind == Kind::launch && exited_ && elapsed(*exited_, event.when) > kLongestGrace;
  if (another_job || (event.kind == Kind::restart && failed_) || (event.kind == Kind::job_start && ended_) ||
      runs_again || launched_again) {
    ++attempt_;
    failed_ = finished_ = other_program_ = false;
    ended_.reset();
    exited_.reset();
  }
  if (event.kind == Kind::launch) exited_.reset();
  if (event.kind == Kind::exit && event.when.latest) exited_ = event.when;
  if (event.kind == Kind::job_start) job_ = event.subject.job;
  if (event.kind == Kind::job_end) ended_ = event.when;
  if (event.kind == Kind::finish) {
    finished_ = true;
    ++tally_.all.finishes;
  }
  if (meaning.role == Role::progress && !other_program_) track_progress(event);
  if (meaning.is_failure()) {
    failed_ = true;
    other_program_ = false;
    watch_until_ = tally_.all.steps + kStepsWatched;
  }
}

void Recorder::track_progress(const Event& event) {
  // A progress bar is drawn once more as its program dies, and every rank may print the same step.
  const auto step = event.get(Capture::step);
  if (!step.empty() && step == last_step_) return;
  last_step_ = step;
  finished_ = false;
  ++tally_.all.steps;
  if (!event.get(Capture::loss).empty()) ++tally_.all.losses;
  if (tally_.by_writer.size() < kMostRecords) ++tally_.by_writer[writer_of(event)];
}

Aftermath Recorder::tally_for(const Event& event) const {
  Aftermath tally = tally_.all;
  const auto own = tally_.by_writer.find(writer_of(event));
  tally.own_steps = own == tally_.by_writer.end() ? 0 : own->second;
  return tally;
}

int Recorder::pass_of(const Event& event) {
  if (host_clocks_.size() == kMostHosts) host_clocks_.clear();
  const auto [entry, is_new] = host_clocks_.try_emplace(event.subject.node);
  HostClock& clock = entry->second;
  if (is_new) clock.pass = ++passes_;
  const When& when = event.when;
  if (!when.uptime && !when.earliest) return clock.pass;
  if (event.kind == Kind::xid && clock.line > 0) {
    const bool same_style = clock.when.uptime.has_value() == when.uptime.has_value() &&
                            clock.when.earliest.has_value() == when.earliest.has_value();
    const double step = elapsed(clock.when, when).value_or(0);
    const bool same_again = step == 0 && when.uptime && event.source.line > clock.line + 1;
    if (!same_style || step < 0 || same_again) clock.pass = ++passes_;
  }
  if (event.kind == Kind::xid) clock = {when, event.source.line, clock.pass};
  return clock.pass;
}

bool Recorder::continues(const Event& earlier, const Event& event, const Signature& meaning) const {
  if (meaning.keep != Keep::each) return true;
  if (meaning.about == About::node) {
    // Each boot prints the same lines at the same uptimes.
    const double gap = elapsed(earlier.last, event.when).value_or(0);
    const double by_date = elapsed({earlier.last.earliest}, {event.when.earliest}).value_or(0);
    return event.kind != Kind::boot && gap >= 0 && std::max(gap, by_date) <= kBurstSilence;
  }
  if (!meaning.is_failure() || meaning.cleared_by == ClearedBy::nothing) return true;
  return meaning.cleared_by == ClearedBy::loss ? earlier.after.losses == event.after.losses
                                               : earlier.after.steps == event.after.steps;
}

void Recorder::fold(Event event, const Signature& meaning) {
  int& kept = kept_[&meaning];
  const bool full = kept >= kMostEventsOfAKind;
  const Subject& who = event.subject;
  key_.clear();
  for (const std::string_view part :
       {std::string_view(meaning.id), std::string_view(event.kind), event.get(Capture::code), std::string_view(who.pci),
        std::string_view(who.uuid)}) {
    (key_ += part) += '\n';
  }
  if (meaning.keep != Keep::last) key_ += who.node;
  const auto add_numbers = [&](std::initializer_list<int> numbers) {
    for (const int number : numbers) (key_ += '\n') += fmt::format_int(number).c_str();
  };
  add_numbers({event.attempt, who.gpu.value_or(-1)});
  const std::size_t shared_part = key_.size();
  if (meaning.keep == Keep::each && !full) {
    add_numbers({event.pass, who.rank.value_or(-1), who.pid.value_or(-1), event.task.value_or(-1)});
    if (meaning.role == Role::context) {
      for (const auto& entry : event.captures) (key_ += '\n') += entry.second;
    }
    ((key_ += event.get(Capture::device)) += event.get(Capture::group_rank)) += who.job;
  }

  auto& events = evidence_.events;
  const auto found = latest_.find(key_);
  if (found != latest_.end() && (full || continues(events[found->second], event, meaning))) {
    Event& earlier = events[found->second];
    earlier.count += event.count;
    earlier.last = event.last;
    earlier.last_line = event.last_line;
    earlier.after = event.after;
    if (meaning.keep == Keep::last) {
      earlier.source = std::move(event.source);
      earlier.captures = std::move(event.captures);
    }
    return;
  }
  if (full) {
    problem(fmt::format("holds more than {} separate '{}' events; later ones are only counted", kMostEventsOfAKind,
                        meaning.id),
            false);
    if (kept >= 2 * kMostEventsOfAKind)
      return overflow(static_cast<std::size_t>(kept), "separate '" + meaning.id.text() + "' events");
    key_.resize(shared_part);
  }
  ++kept;
  latest_.insert_or_assign(key_, events.size());
  if (meaning.about == About::job && !event.when.latest) untimed_.push_back(events.size());
  events.push_back(std::move(event));
}

Evidence Recorder::finish() && {
  leave_out_bystanders(evidence_, catalog_);
  for (Event& event : evidence_.events) {
    const Aftermath end = tally_for(event);
    const Aftermath& then = event.after;
    event.after = {end.own_steps - then.own_steps, end.steps - then.steps, end.losses - then.losses,
                   end.finishes - then.finishes};
  }
  evidence_.events.shrink_to_fit();
  evidence_.progress = std::move(progress_).finish();
  if (evidence_.progress.size() > kMostRecords) overflow(kMostRecords, "ranks");
  Input& input = evidence_.inputs.front();
  for (const auto& host : hosts_) input.hosts.push_back(short_host(host));
  std::ranges::sort(input.formats);
  if (input.formats.empty()) problem("holds nothing that gpuwhy knows", false);
  return std::move(evidence_);
}

}  // namespace gpuwhy
