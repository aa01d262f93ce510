#include "diagnose/waste/ledger.h"

#include <fmt/core.h>

#include <limits>

#include "diagnose/leads/trend.h"
#include "diagnose/waste/outages.h"

namespace gpuwhy {
namespace {

constexpr double kSlices = 200;

/// The time that a sample stands for: half the way to each neighbour, and no part of a gap.
Span cell_of(Samples samples, std::size_t i, double step) {
  const auto half = [&](double gap) { return (gap > 2.5 * step ? step : gap) / 2; };
  const double time = samples[i].time;
  return {time - (i > 0 ? half(time - samples[i - 1].time) : 0),
          time + (i + 1 < samples.size() ? half(samples[i + 1].time - time) : 0)};
}

/// Empty, over the time of the series.
Ledger open_ledger(const Scene& scene) {
  Ledger ledger;
  double step = 0;
  for (const Device& gpu : scene.telemetry.gpus) {
    if (!is_dated(gpu.first)) continue;
    ledger.widen({gpu.first, gpu.last});
    step = std::max(step, gpu.step);
  }
  if (!ledger.from) return ledger;
  Ledger::Course& course = ledger.course;
  const int slots = static_cast<int>(std::clamp((*ledger.to - *ledger.from) / step, 2.0, kSlices));
  course.slot = (*ledger.to - *ledger.from) / slots;
  for (int i = 0; i < slots; ++i) course.held.push_back({*ledger.from + (i + 0.5) * course.slot, 0});
  course.busy = course.lost = course.held;
  return ledger;
}

void draw(Ledger::Course& course, Span cell, double gpus, double busy, double lost) {
  if (course.held.empty() || !is_dated(cell.from)) return;
  const double origin = course.held.front().time - course.slot / 2;
  for (auto i = static_cast<std::size_t>(std::max(0.0, (cell.from - origin) / course.slot)); i < course.held.size();
       ++i) {
    const double start = origin + static_cast<double>(i) * course.slot;
    if (start >= cell.to) break;
    const double part = gpus * cell.within({start, start + course.slot}).hours() * kHour / course.slot;
    course.held[i].value += part;
    course.busy[i].value += part * busy;
    course.lost[i].value += part * lost;
  }
}

/// When what still goes on is taken to end.
std::optional<double> latest_in(const Scene& scene, const Ledger& ledger) {
  std::optional<double> latest = ledger.to;
  for (const Run& run : scene.runs) latest = std::max(latest, run.last_seen());
  return scene.until ? scene.until : latest;
}

class Keeper {
 public:
  Keeper(const Scene& scene, const Claims& claims, std::vector<std::string>& notes)
      : scene_(scene),
        claims_(claims),
        notes_(notes),
        ledger_(open_ledger(scene)),
        window_{scene.since.value_or(ledger_.from.value_or(0)), scene.until.value_or(ledger_.to.value_or(kForever))},
        latest_(latest_in(scene, ledger_)),
        outages_(scene, window_, latest_, notes) {}

  Ledger keep() && {
    std::set<std::pair<std::string_view, std::string>> cards;
    for (const Device& gpu : scene_.telemetry.gpus) {
      if (scene_.asks_about(gpu.subject) && add_samples(gpu)) cards.emplace(gpu.place, gpu_key(gpu.subject));
    }
    ledger_.gpus = static_cast<int>(cards.size());
    for (std::size_t index = 0; index < scene_.runs.size(); ++index) add_unsampled(index);
    if (outside_ > 0 && !scene_.since && !scene_.until)
      notes_.push_back(fmt::format("The time is that of the series, which leaves out {}: give --since and --until.",
                                   counted(outside_, "listed job")));
    outages_.add_to(ledger_, notes_);
    take_sums(scene_, ledger_);
    Ledger::Course& course = ledger_.course;
    for (std::size_t i = 0; i < course.busy.size(); ++i)
      course.busy[i].value = std::min(course.busy[i].value, course.held[i].value - course.lost[i].value);
    return std::move(ledger_);
  }

 private:
  /// True if any of them is asked about.
  bool add_samples(const Device& gpu) {
    const Samples load = gpu.curves[Field::utilisation];
    auto lulls = stretches(load, [](const Point& point) { return is_idle(point); });
    std::erase_if(lulls,
                  [&](const Stretch& lull) { return lull.observed(gpu.step) < kShortestIdle || lull.samples < 3; });
    auto lull = lulls.begin();
    bool counted = false;
    for (std::size_t i = 0; i < load.size(); ++i) {
      const double time = load[i].time;
      const Span cell = cell_of(load, i, gpu.step);
      while (lull != lulls.end() && lull->to < time) ++lull;
      const auto holds = [&](const Tenure& tenure) { return tenure.from <= time && time <= tenure.to; };
      // Pods may share a GPU by turns.
      const auto holders = static_cast<double>(std::ranges::count_if(gpu.tenures, holds));
      if (holders == 0 && scene_.question.job.empty()) {
        counted = true;
        if (!outages_.covers(gpu.subject.node, time)) ledger_.free_hours += cell.hours() * gpu.share;
      }
      for (const Tenure& tenure : gpu.tenures) {
        if (!holds(tenure) || !scene_.asks_about(scene_.runs[tenure.run])) continue;
        counted = true;
        add_sample(gpu, tenure.run, load[i], cell, gpu.share / holders, lull != lulls.end() && lull->from <= time);
      }
    }
    return counted;
  }

  void add_sample(const Device& gpu, std::size_t index, Point load, Span cell, double gpus, bool idle) {
    const Run& run = scene_.runs[index];
    const double hours = gpus * cell.hours();
    const double busy = std::clamp(load.value / 100, 0.0, 1.0);
    const Claim idleness{run.basis == Run::Basis::unowned ? CauseId::orphan_process : CauseId::idle_allocation,
                         {LossKind::idle}};
    const Claim* claim = claims_.at(index, &gpu, load.time);
    if (idle && (claim == nullptr || claim->loss.kind > LossKind::idle)) claim = &idleness;
    const bool down = claim != nullptr && claim->loss.kind == LossKind::downtime;

    Ledger::Entry& entry = ledger_.accounts[account_of(run, gpu.subject.node, gpu.model)];
    entry.held += hours;
    entry.sampled += hours;
    entry.busy += hours * busy;
    if (claim != nullptr) entry.lost[{claim->cause, claim->loss.kind}] += hours * claim->loss.share;
    if (down) entry.busy_in_downtime += hours * busy;
    if (down && idle) entry.idle_in_downtime += hours;
    outages_.hold(gpu.subject.node, cell, gpus);
    draw(ledger_.course, cell, gpus, down ? 0 : busy, claim != nullptr ? claim->loss.share : 0);
  }

  /// The nodes and times of a run that no series shows: Slurm's record or its log gives their hours.
  void add_unsampled(std::size_t index) {
    const Run& run = scene_.runs[index];
    const bool listed = !run.records.empty() && run.records.front()->when.earliest;
    if (!run.start || run.gpus == 0 || !scene_.asks_about(run) || !scene_.question.gpu.empty() ||
        (!listed && !run.seats.empty()))
      return;
    const auto end = listed && run.records.front()->state == "RUNNING" ? latest_ : run.last_seen();
    if (!(end > run.start)) {
      if (listed)
        add_once(notes_, std::string("A job still runs, and the input does not say until when: give --until."));
      return;
    }
    const std::vector<double> edges = claims_.edges(index);
    // A log may begin after the checkpoint that its job went back to.
    const Span span =
        Span{!listed && !edges.empty() ? std::min(*run.start, edges.front()) : *run.start, *end}.within(window_);
    if (span.hours() == 0 && listed) ++outside_;
    auto nodes = listed ? expand_hosts(run.records.front()->nodes) : Names(run.nodes.begin(), run.nodes.end());
    if (nodes.empty()) nodes.emplace_back();
    for (const auto& node : nodes) {
      if (!scene_.asks_about({.node = node})) continue;
      Span sampled{span.to, span.to};
      std::string model = run.seats.empty() ? "" : run.seats.front().gpu->model;
      if (const auto seen = scene_.telemetry.by_place.find(node); seen != scene_.telemetry.by_place.end()) {
        sampled = {std::ranges::min(seen->second, {}, &Device::first)->first,
                   std::ranges::max(seen->second, {}, &Device::last)->last};
        model = seen->second.front()->model;
      } else if (std::ranges::any_of(run.seats,
                                     [](const Seat& seat) { return seat.gpu->place != seat.gpu->subject.node; })) {
        continue;  // Its series name no node, or have no date, and may be this one's.
      }
      for (const Span part : {span.within({0, sampled.from}), span.within({sampled.to, kForever})})
        add_span(index, account_of(run, node, model), part, run.gpus / static_cast<double>(nodes.size()), edges);
    }
  }

  void add_span(std::size_t index, const Account& account, Span span, double gpus, const std::vector<double>& edges) {
    if (span.hours() == 0) return;
    Ledger::Entry& entry = ledger_.accounts[account];
    entry.held += gpus * span.hours();
    for (std::size_t i = 0; i + 1 < edges.size(); i += 2) {
      const Claim* claim = claims_.at(index, nullptr, (edges[i] + edges[i + 1]) / 2);
      if (claim != nullptr)
        entry.lost[{claim->cause, claim->loss.kind}] +=
            gpus * claim->loss.share * span.within({edges[i], edges[i + 1]}).hours();
    }
    outages_.hold(account.node, span, gpus);
    ledger_.widen(span);
  }

  const Scene& scene_;
  const Claims& claims_;
  std::vector<std::string>& notes_;
  Ledger ledger_;
  Span window_;
  std::optional<double> latest_;
  Outages outages_;
  std::int64_t outside_ = 0;
};

}  // namespace

void Ledger::widen(Span span) {
  from = std::min(from.value_or(span.from), span.from);
  to = std::max(to.value_or(span.to), span.to);
}

Account account_of(const Run& run, const std::string& node, const std::string& model) {
  return {run.job, run.user.empty() && !run.records.empty() ? run.records.front()->user : run.user, node, model};
}

Ledger keep_ledger(const Scene& scene, const Claims& claims, std::vector<std::string>& notes) {
  return Keeper(scene, claims, notes).keep();
}

}  // namespace gpuwhy
