// Which job had which GPU, and when: by the exporter's labels, else by Slurm's allocations, else by the memory in use.
#include <cmath>
#include <limits>
#include <utility>

#include "diagnose/join/join.h"
#include "model/job_state.h"

namespace gpuwhy {
namespace {

constexpr double kInUse = 1024;  // MiB; more than the driver keeps.

struct Spell {
  Device* gpu = nullptr;
  double from = 0;
  double to = 0;
};
using Spells = std::vector<Spell>;

double share_in_use(const Device& gpu, double from, double to) {
  const Samples memory = between(gpu.curves[Field::memory_used], from, to);
  return !memory.empty() ? share_of(memory, [](double used) { return used >= kInUse; })
                         : share_of(between(gpu.curves[Field::utilisation], from, to),
                                    [](double load) { return load >= kIdlePercent; });
}

bool is_free(const Device& gpu, double from, double to) {
  return std::ranges::none_of(gpu.tenures, [&](const Tenure& held) { return held.from < to && from < held.to; });
}

/// GPUs that were taken together are one job's. Where the series begin too late to show that, they must also have been
/// given back together.
std::vector<Spells> jobs_among(Spells spells, bool one_gpu_each) {
  std::ranges::stable_sort(spells, {}, &Spell::from);
  std::vector<Spells> jobs;
  std::size_t open = 0;  // The first job that began at about the same time.
  for (const Spell& spell : spells) {
    const double reach = std::max(2 * spell.gpu->step, kMinute);
    while (open < jobs.size() && spell.from - jobs[open].front().from > reach) ++open;
    const auto job =
        std::find_if(jobs.begin() + static_cast<std::ptrdiff_t>(open), jobs.end(), [&](const Spells& known) {
          return !one_gpu_each && (spell.from > spell.gpu->first || std::abs(spell.to - known.front().to) <= reach);
        });
    (job != jobs.end() ? *job : jobs.emplace_back()).push_back(spell);
  }
  return jobs;
}

class Seater {
 public:
  explicit Seater(Scene& scene) : scene_(scene), runs_(scene.runs) {
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      if (!runs_[i].job.empty()) by_job_.emplace(runs_[i].job, i);
      if (!runs_[i].events.empty()) logged_.push_back(i);
      for (const auto& [rank, where] : runs_[i].ranks) {
        if (!where.pci.empty()) ranks_[{where.node, where.pci}].emplace(i, rank);
      }
    }
    for (const Device& gpu : scene.telemetry.gpus) end_ = std::max(end_, gpu.last);
  }

  void by_labels() {
    std::map<std::pair<std::string, std::string>, std::pair<const Series*, Spells>> jobs;
    for (Device& gpu : scene_.telemetry.gpus) {
      for (const Label& label : gpu.labels) {
        const Series& series = *label.series;
        auto& job = jobs[{series.holder.space, job_name(scene_.catalog, series.subject, series.holder)}];
        job.first = &series;
        job.second.push_back({&gpu, label.from, label.to});
      }
    }
    for (const auto& [name, job] : jobs) {
      const auto& [series, spells] = job;
      auto index = attempt_of(name.second, spells.front());
      if (!index) index = log_of(spells, jobs.size() == 1, true);
      Run& run = seat(index, spells, Run::Basis::labels);
      run.job = name.second;
      run.of_pods = series->subject.job.empty();
      run.serves = run.of_pods && scene_.catalog.vocabulary.serving_pods.found_in(run.job);
      run.user = series->holder.user.empty() ? name.first : series->holder.user;
    }
  }

  void by_allocations() {
    ByName<std::vector<Allocation>> by_node;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      if (runs_[i].records.empty() || runs_[i].records.front()->type != JobRecord::Type::job) continue;
      const JobRecord& job = *runs_[i].records.front();
      const bool running =
          job.state == "RUNNING" || (job_state(job.state).phase == JobPhase::running && !job.when.latest);
      if (job.gpus == 0 || (!running && (!job.when.earliest || !job.when.latest))) continue;
      const auto nodes = expand_hosts(job.nodes);
      const double from = job.when.earliest ? job.when.earliest->seconds : end_ - job.elapsed.value_or(end_);
      for (const auto& node : nodes) {
        by_node[node].push_back({i, from, running ? kForever : job.when.latest->seconds, !runs_[i].seats.empty(),
                                 job.gpus ? std::max<std::size_t>(1, *job.gpus / nodes.size()) : 0});
      }
    }
    for (auto& [node, gpus] : scene_.telemetry.by_place) {
      const auto& allocations = by_node[node];
      const bool labelled = std::ranges::any_of(gpus, [](const Device* gpu) { return !gpu->labels.empty(); });
      for (const Allocation& allocation : allocations) {
        if (allocation.seated || labelled || place(allocation, allocations, gpus)) continue;
        unplaced_[node].push_back(allocation);
        scene_.shared_nodes.insert(node);
      }
      const bool queue_listed = scene_.has_format("slurm_queue") && !gpus.front()->subject.node.empty();
      if (labelled || queue_listed || !allocations.empty()) accounted_.insert(node);
    }
  }

  void by_use() {
    for (const auto& [place, gpus] : scene_.telemetry.by_place) {
      const auto& unplaced = unplaced_[place];
      double shared_until = 0;
      for (const Allocation& job : unplaced) shared_until = std::max(shared_until, job.to);
      Spells spells;
      for (Device* gpu : gpus) add_spells(*gpu, shared_until, spells);
      const bool singles =
          !unplaced.empty() && std::ranges::all_of(unplaced, [](const Allocation& job) { return job.gpus == 1; });
      const auto jobs = jobs_among(std::move(spells), singles);
      for (const Spells& job : jobs) {
        const Spell& spell = job.front();
        const bool alone = std::ranges::none_of(jobs, [&](const Spells& other) {
          return &other != &job && other.front().from < spell.to && spell.from < other.front().to;
        });
        const auto log = log_of(job, alone, false);
        const bool unowned = accounted_.contains(place) && spell.from > shared_until;
        Run& run = seat(log, job, log ? Run::Basis::log : (unowned ? Run::Basis::unowned : Run::Basis::use));
        for (const Allocation& other : unplaced) {
          if (!log && other.from <= spell.to && spell.to <= other.to) run.candidates.push_back(runs_[other.run].job);
        }
      }
    }
  }

 private:
  struct Allocation {
    std::size_t run = 0;
    double from = 0;
    double to = 0;
    bool seated = false;
    std::size_t gpus = 0;  ///< On this node; 0 where the listing does not say.
  };

  [[nodiscard]] std::optional<std::size_t> attempt_of(const std::string& job, const Spell& spell) const {
    std::optional<std::size_t> latest;
    for (auto [at, end] = by_job_.equal_range(job); at != end; ++at) {
      if (!latest || !(runs_[at->second].start > spell.to)) latest = at->second;
    }
    return latest;
  }

  [[nodiscard]] std::optional<int> rank_on(const Device& gpu, std::size_t run) const {
    const auto known = ranks_.find({gpu.subject.node, gpu.subject.pci});
    if (known == ranks_.end() || !known->second.contains(run)) return std::nullopt;
    return known->second.at(run);
  }

  /// The log of what ran on these GPUs: the one whose ranks were there or, if they are the only ones, the only log.
  [[nodiscard]] std::optional<std::size_t> log_of(const Spells& spells, bool only_ones, bool nameless) const {
    const Spell& spell = spells.front();
    for (const std::size_t index : logged_) {
      const Run& run = runs_[index];
      const double slack = 2 * spell.gpu->step;
      const bool apart = is_dated(spell.from) && run.start &&
                         (*run.start > spell.to + slack || run.last_progress.value_or(kForever) + slack < spell.from);
      if ((nameless && !run.job.empty()) || (run.basis != Run::Basis::none && run.basis != Run::Basis::log)) continue;
      const bool ended = !run.records.empty() && run.records.front()->when.latest;
      if (apart && (ended || run.start > spell.to + slack || spell.from > spell.gpu->first)) continue;
      const auto has_rank = [&](const Spell& it) { return rank_on(*it.gpu, index).has_value(); };
      const std::string& node = spell.gpu->subject.node;
      const bool one_place = nameless || scene_.telemetry.by_place.size() == 1;
      const bool may_be_there =
          run.nodes.contains(node) || (one_place && run.seats.empty() && (node.empty() || !run.nodes_certain));
      const bool unplaced = std::ranges::all_of(run.ranks, [](const auto& rank) { return rank.second.pci.empty(); }) ||
                            node.empty() || spell.gpu->subject.pci.empty();
      if (std::ranges::any_of(spells, has_rank) ||
          (only_ones && logged_.size() == 1 && unplaced && may_be_there && !(apart && run.failed)))
        return index;
    }
    return std::nullopt;
  }

  Run& seat(std::optional<std::size_t> known, const Spells& spells, Run::Basis basis) {
    const std::size_t index = known.value_or(runs_.size());
    Run& run = known ? runs_[index] : runs_.emplace_back();
    run.basis = basis;
    for (const Spell& spell : spells) {
      const Tenure tenure{spell.from, spell.to, index, rank_on(*spell.gpu, index)};
      spell.gpu->tenures.push_back(tenure);
      run.seats.push_back({tenure, spell.gpu});
      if (!spell.gpu->subject.node.empty()) run.nodes.insert(spell.gpu->subject.node);
      if (!is_dated(spell.from) || known) continue;
      run.start = std::min(run.start.value_or(spell.from), spell.from);
      run.end = std::max(run.end.value_or(spell.to), spell.to);
    }
    run.nodes_certain = run.nodes_certain || !run.nodes.empty();
    return run;
  }

  /// A job that has part of a node has the GPUs of its ranks, or those that were in use just while it ran.
  /// False where that does not tell it from another job.
  bool place(const Allocation& job, const std::vector<Allocation>& all, const std::vector<Device*>& gpus) {
    constexpr double kClearLead = 0.3;
    std::vector<std::pair<double, Spell>> fits;
    for (Device* gpu : gpus) {
      const Spell spell{gpu, std::max(job.from, gpu->first), std::min(job.to, gpu->last)};
      if (spell.from >= spell.to || !is_free(*gpu, spell.from, spell.to)) continue;
      const double edge = 2 * gpu->step;
      const double outside =
          share_in_use(*gpu, spell.from - edge, spell.from - 1) + share_in_use(*gpu, spell.to + 1, spell.to + edge);
      fits.emplace_back(rank_on(*gpu, job.run) ? 2 : share_in_use(*gpu, spell.from, spell.to) * (1 - outside / 2.5),
                        spell);
    }
    if (fits.empty()) return true;
    std::ranges::stable_sort(fits, std::greater{}, [](const auto& fit) { return fit.first; });
    const bool ranked = fits.front().first > 1;
    std::size_t count = std::min(job.gpus, fits.size());
    if (count == 0) count = std::ranges::count_if(fits, [&](const auto& fit) { return fit.first > (ranked ? 1 : 0); });
    const bool alone = std::ranges::none_of(all, [&](const Allocation& other) {
      return other.run != job.run && other.from < fits.front().second.to && fits.front().second.from < other.to;
    });
    if (count == 0) return alone;
    const bool clear = count == fits.size()
                           ? job.gpus > 0 || ranked
                           : fits[count - 1].first - fits[count].first >= kClearLead && (job.gpus > 0 || ranked);
    if (!alone && !clear) return false;
    Spells spells;
    for (std::size_t i = 0; i < count; ++i) spells.push_back(fits[i].second);
    seat(job.run, spells, Run::Basis::allocation);
    return true;
  }

  /// The times at which a GPU that no job is known to have had was in use. Without its memory, that is all the time
  /// from its first work. None reaches across `cut_at`.
  static void add_spells(Device& gpu, double cut_at, Spells& spells) {
    const Samples memory = gpu.curves[Field::memory_used];
    const Samples load = gpu.curves[Field::utilisation];
    bool open = false;
    for (const Point& point : memory.empty() ? load : memory) {
      const bool works = value_near(load, point.time, 0) >= kIdlePercent;
      const bool used = works || (memory.empty() ? open : point.value >= kInUse);
      if (open && spells.back().to <= cut_at && cut_at < point.time) open = false;
      if (!used || gpu.tenure_at(point.time) != nullptr) {
        open = false;
      } else if (std::exchange(open, true)) {
        spells.back().to = point.time;
      } else {
        spells.push_back({&gpu, point.time, point.time});
      }
    }
    std::erase_if(spells, [](const Spell& spell) { return spell.from == spell.to; });
  }

  Scene& scene_;
  std::vector<Run>& runs_;
  std::multimap<std::string, std::size_t> by_job_;
  std::vector<std::size_t> logged_;
  std::map<std::pair<std::string, std::string>, std::map<std::size_t, int>> ranks_;  ///< By node and PCI address.
  std::set<std::string, std::less<>> accounted_;  ///< Nodes whose jobs are listed or labelled.
  ByName<std::vector<Allocation>> unplaced_;
  double end_ = 0;
};

double count_gpus(const Run& run) {
  if (!run.records.empty() && run.records.front()->gpus) return *run.records.front()->gpus;
  std::set<const Device*> gpus;
  double seen = 0;
  for (const Seat& seat : run.seats) seen += gpus.insert(seat.gpu).second ? seat.gpu->share : 0;
  return std::max({seen, static_cast<double>(run.world_size), run.setting(Kind::world_size).value_or(0)});
}

}  // namespace

void seat_runs(Scene& scene) {
  Seater seater(scene);
  seater.by_labels();
  seater.by_allocations();
  seater.by_use();
  for (Run& run : scene.runs) run.gpus = count_gpus(run);
}

}  // namespace gpuwhy
