#include <limits>
#include <utility>

#include "diagnose/join/endings.h"
#include "diagnose/join/join.h"

namespace gpuwhy {
namespace {

using Segment = std::pair<std::uint32_t, int>;  // An input, and an attempt within it.
using RunKey = std::pair<std::string, int>;     // A job, and its attempt.

std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

/// The number after `mark` in a path, such as torchrun's "attempt_2".
std::optional<int> number_after(std::string_view path, std::string_view mark) {
  const auto at = path.rfind(mark);
  return at == std::string_view::npos ? std::nullopt : Cursor(path.substr(at + mark.size())).digits();
}

std::string job_in_path(std::string_view path, const std::set<std::string, std::less<>>& known) {
  std::string job;
  for (Cursor at(path); !at.done(); at.take(1)) {
    const bool labelled = at.eat("slurm-");
    const auto digits = at.take_while(is_digit);
    if ((labelled || digits.size() > 2) && !digits.empty() && known.contains(digits)) job = digits;
  }
  if (const auto slurm = number_after(path, "slurm-"); slurm && job.empty()) job = std::to_string(*slurm);
  return job;
}

struct Logs {
  std::vector<Event*> events;
  std::vector<const Placement*> placements;
  std::vector<const Progress*> progress;
  std::vector<const FlightRecord*> flights;
  std::string job;
};

/// Whether both have dates, and are too far apart to be of one job.
bool are_weeks_apart(const When& a, const When& b) {
  const auto ends_long_before = [](const When& early, const When& late) {
    return early.latest && late.earliest && early.latest->seconds + kLongAgo < late.earliest->seconds;
  };
  return ends_long_before(a, b) || ends_long_before(b, a);
}

/// A log that names no job belongs with the only job that its folder names, or the only one that any log does.
void name_jobs(std::map<Segment, Logs>& segments, const Evidence& evidence) {
  std::set<std::string, std::less<>> recorded;
  for (const JobRecord& record : evidence.jobs) recorded.insert(record.subject.job);
  for (const Series& series : evidence.series) recorded.insert(series.subject.job);
  std::map<std::string_view, std::set<std::string>> by_folder;
  std::set<std::string> all;
  std::map<std::uint32_t, std::string> by_input;
  ByName<When> covered;
  for (auto& [segment, logs] : segments) {
    const std::string& path = evidence.inputs[segment.first].file;
    const auto named =
        std::ranges::find_if(logs.events, [](const Event* event) { return !event->subject.job.empty(); });
    logs.job = named != logs.events.end() ? (*named)->subject.job : by_input[segment.first];
    if (logs.job.empty()) logs.job = job_in_path(path, recorded);
    if (logs.job.empty() && !logs.placements.empty()) logs.job = logs.placements.front()->subject.job;
    if (logs.job.empty()) continue;
    by_input[segment.first] = logs.job;
    by_folder[folder_of(path)].insert(logs.job);
    all.insert(logs.job);
    covered[logs.job].widen(evidence.inputs[segment.first].covers);
  }
  recorded.erase("");
  if (all.empty() && recorded.size() == 1) all.insert(*recorded.begin());
  for (auto& [segment, logs] : segments) {
    const auto& near = by_folder[folder_of(evidence.inputs[segment.first].file)];
    if (!logs.job.empty() || (near.size() != 1 && all.size() != 1)) continue;
    const std::string& job = near.size() == 1 ? *near.begin() : *all.begin();
    const auto known = covered.find(job);
    if (known == covered.end() || !are_weeks_apart(known->second, evidence.inputs[segment.first].covers))
      logs.job = job;
  }
}

void widen(Run& run, const std::optional<Stamp>& stamp) {
  if (!stamp) return;
  run.start = std::min(run.start.value_or(stamp->seconds), stamp->seconds);
  run.end = std::max(run.end.value_or(stamp->seconds), stamp->seconds);
}

void read_logs(Run& run, const Logs& logs, const Scene& scene) {
  run.events.assign(logs.events.begin(), logs.events.end());
  run.progress = logs.progress;
  run.flights = logs.flights;
  place_ranks(run, logs.placements, logs.events);
  bool open_ended = true;
  for (const Event* event : run.events) {
    const Signature& meaning = scene.meaning(*event);
    widen(run, event->when.earliest);
    widen(run, event->last.latest);
    run.nodes.insert(event->subject.node);
    for (auto& node : expand_hosts(event->get(Capture::nodes))) run.nodes.insert(std::move(node));
    run.nodes_certain = run.nodes_certain || event->kind == Kind::job_nodes;
    if (meaning.role == Role::progress && event->last.earliest) {
      run.last_progress = std::max(run.last_progress.value_or(0), event->last.earliest->seconds);
    }
    if (meaning.is_failure()) open_ended = !event->last.latest;
  }
  for (const auto& entry : run.ranks) run.nodes.insert(entry.second.node);
  run.nodes.erase("");
  constexpr double kLongestSilence = 12 * kHour;  // Between a log's last clock and a failure that prints none.
  if (run.end && open_ended) *run.end += kLongestSilence;
}

void read_record(Run& run, const JobRecord& record) {
  // Slurm cancels the steps of a job that ends, however it ends.
  const bool cleaned_up = record.type == JobRecord::Type::step && record.state == "CANCELLED";
  if (!cleaned_up) run.records.push_back(&record);
  if (record.type != JobRecord::Type::job) return;
  if (record.when.earliest) run.start = record.when.earliest->seconds;
  if (record.when.latest) run.end = record.when.latest->seconds;
  if (record.state == "RUNNING") run.end.reset();
}

/// The attempts of each job, oldest first. A job that two listings hold is one attempt.
ByName<std::vector<std::vector<const JobRecord*>>> attempts_by_job(const Evidence& evidence, const Question& question) {
  ByName<std::vector<std::vector<const JobRecord*>>> jobs;
  for (const JobRecord& record : evidence.jobs) {
    if (record.type == JobRecord::Type::pod && !record.name.starts_with(question.job)) continue;
    auto& attempts = jobs[record.subject.job];
    const auto starts_anew = [&] {
      const JobRecord& before = *attempts.back().front();
      return record.type == JobRecord::Type::job && before.source.input == record.source.input;
    };
    if (attempts.empty() || starts_anew()) attempts.emplace_back();
    attempts.back().push_back(&record);
  }
  return jobs;
}

/// Logs that name no job, beside a listing of several: the one job that ran at their time, on their nodes.
void adopt_record(std::map<RunKey, Run>& runs, const Evidence& evidence) {
  const auto nameless = runs.find({"", 0});
  if (nameless == runs.end() || runs.size() > 1) return;
  const Run& run = nameless->second;
  const bool exited = run.find(Kind::exit) != nullptr;
  std::set<std::string> fitting;
  for (const JobRecord& record : evidence.jobs) {
    if (record.type != JobRecord::Type::job || (exited && record.state == "COMPLETED")) continue;
    const bool in_time =
        !run.start || ((!record.when.earliest || record.when.earliest->seconds <= *run.start + kMinute) &&
                       (!record.when.latest || *run.start <= record.when.latest->seconds));
    const bool on_nodes =
        run.nodes.empty() || record.nodes.empty() || has(expand_hosts(record.nodes), *run.nodes.begin());
    if (in_time && on_nodes) fitting.insert(record.subject.job);
  }
  if (fitting.size() != 1) return;
  auto entry = runs.extract(nameless);
  entry.key().first = *fitting.begin();
  runs.insert(std::move(entry));
}

void add_records(std::map<RunKey, Run>& runs, const Scene& scene, const Question& question) {
  for (const auto& [job, attempts] : attempts_by_job(scene.evidence, question)) {
    const auto after = runs.lower_bound({job, std::numeric_limits<int>::max()});
    const bool logged = after != runs.begin() && std::prev(after)->first.first == job;
    // Slurm overwrites a requeued job's log unless told otherwise, so the last attempts are those that match.
    int attempt = (logged ? std::prev(after)->first.second : 0) + 1 - static_cast<int>(attempts.size());
    for (const auto& records : attempts) {
      Run& run = runs[{job, attempt++}];
      for (const JobRecord* record : records) read_record(run, *record);
    }
  }
}

void add_scheduled_nodes(Run& run, const Scene& scene) {
  for (const JobRecord* record : run.records) {
    auto nodes = record->type == JobRecord::Type::pod ? std::vector{record->subject.node} : expand_hosts(record->nodes);
    std::erase(nodes, "");
    run.nodes.insert(nodes.begin(), nodes.end());
    run.nodes_certain = run.nodes_certain || !nodes.empty();
  }
  for (const Input& input : scene.evidence.inputs) {
    if (run.nodes_certain || !has(input.formats, "kernel_log")) continue;
    run.nodes_certain =
        std::ranges::any_of(input.hosts, [&](const std::string& host) { return run.nodes.contains(host); });
  }
}

}  // namespace

void choose_focus(Scene& scene) {
  const auto weight = [&](std::size_t i) {
    const Run& run = scene.runs[i];
    return std::tuple(!run.superseded, !run.events.empty(), run.failed, !run.flights.empty(), run.end.value_or(0),
                      run.job.size(), i);
  };
  for (std::size_t i = 0; i < scene.runs.size(); ++i) {
    const Run& run = scene.runs[i];
    const bool pods = run.job.empty() && !run.records.empty();
    if ((scene.asks_about(run) || pods) && (!scene.focus || weight(i) > weight(*scene.focus))) scene.focus = i;
  }
  for (Run& run : scene.runs) {
    if (!run.events.empty() || &run == scene.focused()) add_scheduled_nodes(run, scene);
  }
}

void gather_runs(Scene& scene) {
  Evidence& evidence = scene.evidence;
  std::map<Segment, Logs> segments;
  const auto is_understood = [](const Input& input) { return !input.formats.empty(); };
  const bool any_understood = std::ranges::any_of(evidence.inputs, is_understood);
  for (Event& event : evidence.events) {
    // A script or a note beside the logs may end in any words.
    if (event.signature == SignatureId::suspicious_line && any_understood &&
        !is_understood(evidence.inputs[event.source.input]))
      continue;
    scene.by_kind[event.kind].push_back(&event);
    if (scene.meaning(event).about == About::job)
      segments[{event.source.input, event.attempt}].events.push_back(&event);
  }
  for (const Placement& placement : evidence.placements) {
    segments[{placement.source.input, placement.attempt}].placements.push_back(&placement);
  }
  for (const Progress& log : evidence.progress) segments[{log.source.input, log.attempt}].progress.push_back(&log);
  for (const FlightRecord& dump : evidence.flights) segments[{dump.source.input, 0}].flights.push_back(&dump);
  name_jobs(segments, evidence);

  std::map<RunKey, Logs> logs_of;
  for (auto& [segment, logs] : segments) {
    const int attempt = segment.second + number_after(evidence.inputs[segment.first].file, "attempt_").value_or(0);
    Logs& all = logs_of[{logs.job, attempt}];
    all.events.insert(all.events.end(), logs.events.begin(), logs.events.end());
    all.placements.insert(all.placements.end(), logs.placements.begin(), logs.placements.end());
    all.progress.insert(all.progress.end(), logs.progress.begin(), logs.progress.end());
    all.flights.insert(all.flights.end(), logs.flights.begin(), logs.flights.end());
  }
  std::map<RunKey, Run> runs;
  for (const auto& [key, logs] : logs_of) read_logs(runs[key], logs, scene);
  adopt_record(runs, evidence);
  add_records(runs, scene, scene.question);

  for (auto& [key, run] : runs) {
    std::tie(run.job, run.attempt) = key;
    scene.runs.push_back(std::move(run));
  }
  judge_endings(scene);
}

}  // namespace gpuwhy
