#include "diagnose/verdict/source_reach.h"

#include "diagnose/leads/look.h"

namespace gpuwhy {
namespace {

constexpr std::int64_t kShortestWholeLog = 10;  // Lines.

}  // namespace

std::optional<FailureTime> failure_time(const Scene& scene, const Finding& verdict) {
  const Run* run = scene.focused();
  const auto to = verdict.time || run == nullptr ? verdict.time : run->last_seen();
  if (!to) return std::nullopt;
  return FailureTime{run != nullptr ? std::min(*to, run->last_progress.value_or(*to)) : *to, *to};
}

NodeSources::NodeSources(const Scene& scene, const Finding& verdict)
    : scene_(scene),
      boots_(scene.evidence, scene.catalog),
      time_(failure_time(scene, verdict)),
      needs_time_(scene.focus.has_value()) {
  for (const Look& look : looks_in(scene)) looks_[look.node()] = look.booted;

  // A search for the driver's lines drops those of the rest of the kernel.
  std::set<std::uint32_t> unfiltered;
  for (const Event* line : scene.events(Kind::kernel_routine)) unfiltered.insert(line->source.input);
  for (std::uint32_t i = 0; i < scene.evidence.inputs.size(); ++i) {
    const Input& input = scene.evidence.inputs[i];
    if (!has(input.formats, "kernel_log")) continue;
    const bool whole = input.lines >= kShortestWholeLog && unfiltered.contains(i);
    const SourceReach reach = reach_of_log(i, whole);
    const double until = whole && input.covers.latest ? input.covers.latest->seconds : 0;
    const auto note = [&](KernelLog& log) { log = {std::max(log.reach, reach), std::max(log.whole_until, until)}; };
    note(kernel_logs_[""]);
    for (const auto& host : input.hosts) note(kernel_logs_[host]);
  }
  for (const GpuState& state : scene.evidence.gpus) {
    if (!state.value(Field::ecc_uncorrected)) continue;
    const SourceReach reach = reach_of_counters(state);
    for (const std::string& node : {state.subject.node, std::string()}) {
      SourceReach& known = counters_[node][state.subject.node + ' ' + gpu_key(state.subject)];
      known = std::max(known, reach);
    }
  }
}

SourceReach NodeSources::reach_of_log(std::uint32_t index, bool whole) const {
  const Input& input = scene_.evidence.inputs[index];
  const When& covers = input.covers;
  const bool begins_in_time = !time_ || (covers.earliest && covers.earliest->seconds <= time_->from + kClockDrift);
  // gpuwhy itself reads a live node's log, whole and up to now.
  if (const auto look = input.hosts.size() == 1 ? looks_.find(input.hosts.front()) : looks_.end();
      look != looks_.end()) {
    const bool same_boot = !time_ || look->second.value_or(0) <= time_->from;
    return !input.incomplete && (same_boot || begins_in_time) ? SourceReach::covers : SourceReach::unknown;
  }
  if (input.incomplete) return SourceReach::unknown;
  const SourceReach at_best = whole ? SourceReach::covers : SourceReach::excerpt;
  if (!time_ || !covers.latest) return needs_time_ || time_ ? std::min(at_best, SourceReach::unknown) : at_best;
  // A bug report holds the whole log only of the latest boot, and of earlier ones just the driver's lines.
  const NodeBoots& boots = boots_.of(input.hosts.empty() ? "" : input.hosts.front(), index);
  const bool begins =
      has(input.formats, "nvidia_bug_report") ? boots.place(0, 0, time_->from).restarts_after == 0 : begins_in_time;
  const bool ends = covers.latest->seconds + kClockDrift >= time_->to;
  return begins && ends ? at_best : std::min(at_best, SourceReach::other_time);
}

SourceReach NodeSources::reach_of_counters(const GpuState& state) const {
  if (state.value(Field::ecc_uncorrected) != 0) return SourceReach::unknown;
  const auto read = state.when.latest ? std::optional(state.when.latest->seconds) : std::nullopt;
  if (!time_) return needs_time_ && !looks_.contains(state.subject.node) ? SourceReach::unknown : SourceReach::covers;
  if (!read) return SourceReach::unknown;
  if (*read + 1 < time_->to && !looks_.contains(state.subject.node)) return SourceReach::other_time;
  const bool clean_for_life = state.value(Field::ecc_uncorrected_ever) == 0;
  return clean_for_life || kept_counting(state, time_->from, *read) ? SourceReach::covers : SourceReach::unknown;
}

/// A boot, a load of the driver and a reset each set the volatile counters to zero.
bool NodeSources::kept_counting(const GpuState& state, double from, double to) const {
  const std::string& node = state.subject.node;
  const NodeBoots& boots = boots_.of(node, state.source.input);
  const auto resets = [&](const Event* reset) {
    return may_share_gpu(reset->subject, state.subject) && reset->last.exact() > from;
  };
  if (boots.place(0, 0, from - kClockDrift).restarts_after > boots.place(0, 0, to).restarts_after ||
      std::ranges::any_of(scene_.events(Kind::gpu_reset), resets))
    return false;
  if (const auto look = looks_.find(node); look != looks_.end()) return look->second.value_or(0) <= from;
  const auto log = kernel_logs_.find(node);
  // No node restarts, unseen, in so short a time.
  return to - std::max(from, log != kernel_logs_.end() ? log->second.whole_until : 0) <= kClockDrift;
}

SourceReach NodeSources::kernel_log(const std::string& node) const {
  if (const auto log = kernel_logs_.find(node); log != kernel_logs_.end()) return log->second.reach;
  return looks_.contains(node) || (node.empty() && !looks_.empty()) ? SourceReach::unknown : SourceReach::missing;
}

SourceReach NodeSources::ecc_counters(const std::string& node) const {
  if (const auto gpus = counters_.find(node); gpus != counters_.end())
    return std::ranges::min_element(gpus->second, {}, [](const auto& gpu) { return gpu.second; })->second;
  // A card without ECC has no counters to ask for, and the series of an exporter have checks of their own.
  const bool lacks_ecc =
      counters_.empty() && (scene_.has_format("nvidia_smi_q") || scene_.has_format("nvidia_smi_xml"));
  const bool seen = looks_.empty() ? !scene_.telemetry.gpus.empty() : node.empty() || looks_.contains(node);
  return lacks_ecc || seen ? SourceReach::unknown : SourceReach::missing;
}

std::size_t NodeSources::gpus_counted(const std::string& node) const {
  return ecc_counters(node) == SourceReach::covers ? counters_.find(node)->second.size() : 0;
}

bool series_reach_failure(const Scene& scene, const Finding& verdict) {
  const Run* run = scene.focused();
  if (run == nullptr || !run->failed || scene.telemetry.gpus.empty()) return true;
  const auto time = failure_time(scene, verdict);
  return time && std::ranges::any_of(run->seats, [&](const Seat& seat) {
           const double slack = std::max(kClockDrift, 2 * seat.gpu->step);
           return seat.from <= time->to + slack && seat.to >= time->from - slack;
         });
}

bool has_whole_log(const Scene& scene, const Run& run) {
  std::set<int> ranks;
  std::set<std::uint32_t> logs;

  for (const Event* event : run.events) {
    if (scene.evidence.inputs[event->source.input].incomplete) return false;
    logs.insert(event->source.input);

    if (const auto rank = event->subject.rank ? event->subject.rank : event->task) ranks.insert(*rank);
  }
  for (const Placement& own : scene.evidence.placements) {
    if (own.subject.rank && logs.contains(own.source.input)) ranks.insert(*own.subject.rank);
  }
  const double world_size = std::max<double>(run.world_size, run.setting(Kind::world_size).value_or(0));
  const bool alone = world_size <= 1 && ranks.empty() && run.ranks.size() <= 1 && run.nodes.size() <= 1 &&
                     run.find(Kind::collective_timeout) == nullptr;
  const bool all_ranks = world_size > 0 && static_cast<double>(ranks.size()) >= world_size;
  return run.ending == LogEnding::failed && run.find(Kind::progress) != nullptr && (alone || all_ranks);
}

}  // namespace gpuwhy
