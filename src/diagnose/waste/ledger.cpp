#include "diagnose/waste/ledger.h"

#include <fmt/core.h>

#include <limits>

#include "diagnose/pace.h"
#include "diagnose/trend.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kCourse = 200;
constexpr double kForever = std::numeric_limits<double>::max();

struct Span {
  double from = 0;
  double to = 0;
  [[nodiscard]] bool holds(double time) const { return from <= time && time <= to; }
};

/// The time that a sample stands for: half the way to each neighbour, and no part of a gap.
Span cell_of(Samples samples, std::size_t i, double step) {
  const auto half = [&](double gap) { return (gap > 2.5 * step ? step : gap) / 2; };
  const double time = samples[i].time;
  return {time - (i > 0 ? half(time - samples[i - 1].time) : 0),
          time + (i + 1 < samples.size() ? half(samples[i + 1].time - time) : 0)};
}

class Keeper {
 public:
  Keeper(const Scene& scene, const Claims& claims) : scene_(scene), claims_(claims) {
    for (const Device& gpu : scene.telemetry.gpus) {
      if (!is_dated(gpu.first)) continue;
      ledger_.from = std::min(ledger_.from.value_or(gpu.first), gpu.first);
      ledger_.to = std::max(ledger_.to.value_or(gpu.last), gpu.last);
    }
    window_ = {scene.since.value_or(ledger_.from.value_or(0)), scene.until.value_or(ledger_.to.value_or(kForever))};
    if (!ledger_.from) return;
    std::size_t slots = kCourse;
    for (const Device& gpu : scene.telemetry.gpus)
      slots = std::min(slots, static_cast<std::size_t>(std::clamp((*ledger_.to - *ledger_.from) / gpu.step, 2.0, 1e6)));
    slot_ = (*ledger_.to - *ledger_.from) / static_cast<double>(slots);
    for (Points* line : {&ledger_.course.held, &ledger_.course.busy, &ledger_.course.lost}) {
      for (std::size_t i = 0; i < slots; ++i)
        line->push_back({*ledger_.from + (static_cast<double>(i) + 0.5) * slot_, 0});
    }
  }

  void add_samples(const Device& gpu) {
    const Samples load = gpu.curves["utilisation"];
    if (load.empty() || !scene_.asks_about(gpu.subject)) return;
    auto lulls = stretches(load, [](const Point& point) { return is_idle(point); });
    std::erase_if(lulls,
                  [&](const Stretch& lull) { return lull.observed(gpu.step) < kShortestIdle || lull.samples < 3; });
    auto lull = lulls.begin();
    bool counted = false;
    for (std::size_t i = 0; i < load.size(); ++i) {
      const double time = load[i].time;
      const Span cell = cell_of(load, i, gpu.step);
      const double hours = (cell.to - cell.from) / kHour * gpu.share;
      const Tenure* tenure = gpu.tenure_at(time);
      if (!scene_.question.job.empty() && (tenure == nullptr || !scene_.asks_about(scene_.runs[tenure->run]))) continue;
      counted = true;
      const Outage* outage = outage_at(gpu.subject.node, time);
      if (tenure == nullptr) {
        if (outage == nullptr) ledger_.free_hours += hours;
        continue;
      }
      if (outage != nullptr) held_in_[outage] += hours;
      while (lull != lulls.end() && lull->to < time) ++lull;
      const bool idle = lull != lulls.end() && lull->from <= time;
      const Run& run = scene_.runs[tenure->run];
      Ledger::Entry& entry = ledger_.accounts[account_of(run, gpu.subject.node, gpu.model)];
      const double busy = std::clamp(load[i].value / 100, 0.0, 1.0);
      entry.held += hours;
      entry.sampled += hours;
      entry.busy += hours * busy;
      const Claim idleness{run.basis == Run::Basis::unowned ? "orphan_process" : "idle_allocation", {LossKind::idle}};
      const Claim* claim = claims_.at(tenure->run, &gpu, time);
      if (idle && (claim == nullptr || claim->loss.kind > LossKind::idle)) claim = &idleness;
      if (claim != nullptr) entry.lost[{claim->cause, claim->loss.kind}] += hours * claim->loss.share;
      if (idle && claim->loss.kind == LossKind::downtime) entry.idle_in_downtime += hours;
      const double lost = claim != nullptr ? claim->loss.share : 0;
      const bool down = claim != nullptr && claim->loss.kind == LossKind::downtime;
      if (down) entry.busy_in_downtime += hours * busy;
      draw(cell, gpu.share, down ? 0 : busy, lost);
    }
    if (counted && cards_.emplace(gpu.place, gpu_key(gpu.subject)).second) ++ledger_.gpus;
  }

  /// A run that no series shows: Slurm's record or its log gives its hours.
  void add_unsampled(std::size_t index) {
    const Run& run = scene_.runs[index];
    const auto end = last_seen(run);
    auto nodes =
        run.records.empty() ? Names(run.nodes.begin(), run.nodes.end()) : expand_hosts(run.records.front()->nodes);
    const bool seen =
        std::ranges::any_of(nodes, [&](const auto& node) { return scene_.telemetry.by_place.contains(node); });
    if (!run.seats.empty() || seen || !run.start || !end || run.gpus == 0 || !scene_.asks_about(run)) return;
    std::vector<double> edges = claims_.edges(index);
    // A log may begin after the checkpoint that its job went back to.
    const double start = run.records.empty() && !edges.empty() ? std::min(*run.start, edges.front()) : *run.start;
    const Span span{std::max(start, window_.from), std::min(*end, window_.to)};
    if (span.from >= span.to) return;
    for (double& edge : edges) edge = std::clamp(edge, span.from, span.to);
    std::ranges::sort(edges);
    if (nodes.empty()) nodes.emplace_back();
    const double gpus = run.gpus / static_cast<double>(nodes.size());
    for (const auto& node : nodes) {
      if (!scene_.asks_about({.node = node})) continue;
      Ledger::Entry& entry = ledger_.accounts[account_of(run, node, "")];
      entry.held += gpus * (span.to - span.from) / kHour;
      for (std::size_t i = 1; i < edges.size(); ++i) {
        if (const Claim* claim = claims_.at(index, nullptr, (edges[i - 1] + edges[i]) / 2))
          entry.lost[{claim->cause, claim->loss.kind}] += gpus * claim->loss.share * (edges[i] - edges[i - 1]) / kHour;
      }
      for (auto [at, last] = outages_.equal_range(node); at != last; ++at) {
        const Span& out = at->second.first;
        held_in_[at->second.second] +=
            gpus * std::max(0.0, std::min(out.to, span.to) - std::max(out.from, span.from)) / kHour;
      }
      widen(span);
    }
  }

  /// Each node's outages, so that none overlaps another. One that lasts ends with the latest evidence.
  void gather_outages(std::vector<std::string>& notes) {
    double latest = ledger_.to.value_or(0);
    for (const Run& run : scene_.runs) latest = std::max(latest, last_seen(run).value_or(0));
    std::vector<const Outage*> all;
    for (const Outage& outage : scene_.evidence.outages) all.push_back(&outage);
    std::ranges::stable_sort(all, {}, [](const Outage* outage) { return outage->when.earliest->seconds; });
    ByName<double> out_until;
    for (const Outage* outage : all) {
      const std::string& node = outage->subject.node;
      const double start = outage->when.earliest->seconds;
      const double end = outage->when.latest ? outage->when.latest->seconds : scene_.until.value_or(latest);
      if (!outage->when.latest && !scene_.until && end <= start && !ledger_.to)
        add_once(notes, std::string("A node is still drained, and the input does not say until when: give --until."));
      const Span span{std::max({start, window_.from, out_until[node]}), std::min(end, window_.to)};
      if (span.from >= span.to) continue;
      out_until[node] = span.to;
      outages_.emplace(node, std::pair(span, outage));
    }
  }

  /// The GPUs of a drained node are down while no job has them.
  void add_outages(std::vector<std::string>& notes) {
    Names uncounted;
    for (const auto& [node, entry] : outages_) {
      const auto& [span, outage] = entry;
      if (!scene_.question.job.empty() || !scene_.asks_about(outage->subject)) continue;
      double gpus = 0;
      std::string model;
      if (const auto seen = scene_.telemetry.by_place.find(node); seen != scene_.telemetry.by_place.end()) {
        for (const Device* gpu : seen->second) gpus += scene_.asks_about(gpu->subject) ? gpu->share : 0;
        model = seen->second.front()->model;
      }
      if (scene_.question.gpu.empty()) gpus = std::max<double>(gpus, outage->gpus.value_or(0));
      if (gpus == 0) add_once(uncounted, node);
      const double hours = gpus * (span.to - span.from) / kHour - held_in_[outage];
      if (hours <= 0) continue;
      ledger_.accounts[{.node = node, .model = model}].lost[{std::string(kDrained), LossKind::downtime}] += hours;
      widen(span);
    }
    if (!uncounted.empty())
      notes.push_back(fmt::format(
          "The hours drained of {} are not counted, as nothing gives the number of GPUs: add scontrol show node.",
          list_of(uncounted)));
  }

  /// A server's sums cover every sample, and the points that were fetched only some.
  void take_sums() {
    std::map<std::string_view, const Run*> runs;
    for (const Run& run : scene_.runs) runs[run.job] = &run;
    std::map<Account, Usage> sums;
    for (const Usage& usage : scene_.evidence.usage) {
      const std::string job = job_name(scene_.catalog, usage.subject, usage.holder);
      Run run{.job = job,
              .user = usage.holder.user.empty() ? usage.holder.space : usage.holder.user,
              .of_pods = usage.subject.job.empty()};
      if (job.empty() || !scene_.asks_about(run)) continue;
      const auto known = runs.find(job);
      Usage& sum = sums[account_of(known != runs.end() && run.user.empty() ? *known->second : run, usage.subject.node,
                                   usage.model)];
      sum.held += usage.held / kHour;
      sum.busy += usage.busy / kHour;
      sum.idle += usage.idle / kHour;
    }
    for (const auto& [account, sum] : sums) {
      Ledger::Entry& entry = ledger_.accounts[account];
      ledger_.free_hours = std::max(0.0, ledger_.free_hours + entry.held - sum.held);
      entry.held = entry.sampled = sum.held;
      entry.busy = sum.busy;
      const double idle = std::max(0.0, sum.idle - entry.idle_in_downtime);
      std::erase_if(entry.lost, [](const auto& lost) { return lost.first.second == LossKind::idle; });
      double others = 0;
      for (const auto& lost : entry.lost) others += lost.second;
      for (auto& lost : entry.lost) lost.second *= std::min(1.0, (sum.held - idle) / others);
      entry.lost[{"idle_allocation", LossKind::idle}] = idle;
    }
  }

  Ledger ledger() && {
    Ledger::Course& course = ledger_.course;
    for (std::size_t i = 0; i < course.busy.size(); ++i)
      course.busy[i].value = std::min(course.busy[i].value, course.held[i].value - course.lost[i].value);
    return std::move(ledger_);
  }

 private:
  static Account account_of(const Run& run, const std::string& node, const std::string& model) {
    return {run.job, run.user.empty() && !run.records.empty() ? run.records.front()->user : run.user, node, model};
  }

  [[nodiscard]] const Outage* outage_at(const std::string& node, double time) const {
    for (auto [at, end] = outages_.equal_range(node); at != end; ++at) {
      if (at->second.first.holds(time)) return at->second.second;
    }
    return nullptr;
  }

  void widen(const Span& span) {
    ledger_.from = std::min(ledger_.from.value_or(span.from), span.from);
    ledger_.to = std::max(ledger_.to.value_or(span.to), span.to);
  }

  void draw(const Span& cell, double gpus, double busy, double lost) {
    Ledger::Course& course = ledger_.course;
    if (course.held.empty() || !is_dated(cell.from)) return;
    const double origin = course.held.front().time - slot_ / 2;
    for (auto i = static_cast<std::size_t>(std::max(0.0, (cell.from - origin) / slot_)); i < course.held.size(); ++i) {
      const double start = origin + static_cast<double>(i) * slot_;
      if (start >= cell.to) break;
      const double part = gpus * (std::min(cell.to, start + slot_) - std::max(cell.from, start)) / slot_;
      course.held[i].value += part;
      course.busy[i].value += part * busy;
      course.lost[i].value += part * lost;
    }
  }

  const Scene& scene_;
  const Claims& claims_;
  Ledger ledger_;
  Span window_;
  double slot_ = 0;
  std::set<std::pair<std::string, std::string>> cards_;
  std::multimap<std::string, std::pair<Span, const Outage*>, std::less<>> outages_;
  std::map<const Outage*, double> held_in_;
};

}  // namespace

Ledger keep_ledger(const Scene& scene, const Claims& claims, std::vector<std::string>& notes) {
  Keeper keeper(scene, claims);
  keeper.gather_outages(notes);
  for (const Device& gpu : scene.telemetry.gpus) keeper.add_samples(gpu);
  for (std::size_t index = 0; index < scene.runs.size(); ++index) keeper.add_unsampled(index);
  keeper.add_outages(notes);
  keeper.take_sums();
  return std::move(keeper).ledger();
}

}  // namespace gpuwhy
