// A job that has stopped while it looks busy: ranks that wait in a collective spin at 100% and do no work.
#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

constexpr double kSpins = 80;            // Per cent of utilisation.
constexpr double kLittleActivity = 0.3;  // Of what the GPU did when it worked.
constexpr double kNoActivity = 0.05;     // Of the SMs, which NCCL's own kernel stays under.
constexpr double kLittlePower = 0.5;
constexpr double kNearRest = 1.6;          // Times the power of a GPU that rests with its memory.
constexpr double kTimeout = 10 * kMinute;  // PyTorch's own for NCCL.
constexpr double kLongerThanItsPauses = 2;
constexpr double kLongerThanAnyPause = kHour;

struct Stalled {
  const Seat* seat = nullptr;
  Stretch stretch;
  double longest_pause = 0;
  double when_working = 0;
};

/// What the GPU does when it works, however short a part of the series that is: its third highest sample.
double working_level(Samples work) {
  return quantile(work, work.size() > 3 ? 1 - 2.0 / static_cast<double>(work.size() - 1) : 1);
}

/// The times at which the GPU rests or spins.
std::vector<Stretch> pauses_of(const Seat& seat, double resting_power) {
  const auto field = work_field(*seat.gpu);
  const Samples work = seat[field];
  const Samples clock = seat[Field::sm_clock];
  const double usual = working_level(work);
  const double usual_clock = quantile(clock, 0.97);
  const auto at = [&](Samples samples, double time) { return value_near(samples, time, seat.gpu->step); };
  const Samples power = seat[Field::power];
  return stretches(seat[Field::utilisation], [&](const Point& load) {
    if (is_idle(load)) return true;
    const auto level = at(work, load.time);
    // Power falls with a throttled clock too.
    if (load.value < kSpins || !level || at(clock, load.time).value_or(usual_clock) < 0.8 * usual_clock) return false;
    return *level <= (field == Field::power ? kLittlePower : kLittleActivity) * usual ||
           (field == Field::sm_active && *level < kNoActivity) ||
           at(power, load.time).value_or(kHour) <= kNearRest * resting_power;
  });
}

std::optional<Stalled> stall_of(const Seat& seat, double resting_power) {
  auto pauses = pauses_of(seat, resting_power);
  if (pauses.empty() || pauses.back().to < seat[Field::utilisation].back().time) return std::nullopt;
  Stalled stalled{&seat, pauses.back(), 0, working_level(seat[work_field(*seat.gpu)])};
  pauses.pop_back();
  for (const Stretch& pause : pauses) {
    if (pause.from > seat.from)
      stalled.longest_pause = std::max(stalled.longest_pause, pause.length() + seat.gpu->step);
  }
  return stalled;
}

/// The power of a GPU of the job that has rested throughout, which is the only measure for a hang older than the
/// series.
double resting_power(const std::vector<const Seat*>& seats) {
  const double memory = typical(seats, Field::memory_used, median);
  for (const Seat* seat : seats) {
    if (quantile((*seat)[Field::utilisation], 1) < kIdlePercent && memory > 0 &&
        median((*seat)[Field::memory_used]) > memory / 2)
      return median((*seat)[Field::power]);
  }
  return 0;
}

void judge_stall(const Scene& scene, std::size_t index, Inquiry& inquiry) {
  const Run& run = scene.runs[index];
  auto seats = seats_with(run, Field::utilisation);
  double end = 0;
  for (const Seat* seat : seats) end = std::max(end, (*seat)[Field::utilisation].back().time);
  const double rest = resting_power(seats);
  // Not those that have vanished, or that the job never used.
  std::erase_if(seats, [&](const Seat* seat) {
    const Samples load = (*seat)[Field::utilisation];
    return load.back().time < end - 2 * seat->gpu->step || (rest == 0 && quantile(load, 1) < kIdlePercent);
  });
  if (seats.empty() || run.seats.size() < 2) return;
  std::vector<Stalled> all;
  double onset = 0;
  for (const Seat* seat : seats) {
    const auto stalled = stall_of(*seat, rest);
    if (!stalled) {
      inquiry.refuted.try_emplace(CauseId::collective_timeout,
                                  "no job's GPUs have stopped working and gone on spinning");
      return;
    }
    all.push_back(*stalled);
    onset = std::max(onset, stalled->stretch.from);
  }
  const auto spinning = std::stable_partition(all.begin(), all.end(), [&](const Stalled& it) {
    return median(between((*it.seat)[Field::utilisation], onset, end)) < kSpins;
  });
  if (spinning == all.end()) return;
  const Seat& waiter = *spinning->seat;
  const double step = waiter.gpu->step;
  const bool steps_go_on = run.last_progress > onset + step + 2 * kMinute && run.last_progress <= end + step;
  if (between(waiter[Field::utilisation], onset, end).size() < 3 || steps_go_on ||
      end - onset < kLongerThanItsPauses * spinning->longest_pause)
    return;

  const auto resting = spinning - all.begin();
  const bool has_culprit = resting > 0 && resting <= all.end() - spinning;
  Lead& lead = inquiry.leads.emplace_back(
      lead_in(scene, has_culprit ? CauseId::straggler : CauseId::collective_timeout, index, onset, end));
  lead.strength = Role::symptom;
  lead.confidence = Confidence::medium;
  lead.tags.insert(Tag::hangs);
  if (is_dated(onset)) {
    // It began between two samples.
    lead.seen = onset;
    lead.first.earliest = lead.onset = onset - 2 * step;
    lead.first.latest = onset + 2 * step;
  }
  const auto field = work_field(*waiter.gpu);
  const double now = median(between(waiter[field], onset, end));
  if (has_culprit) {
    for (auto it = all.begin(); it != spinning; ++it) point_at(lead, *it->seat);
    lead.evidence.push_back(proof_of(scene, *all.front().seat, Field::utilisation,
                                     fmt::format("{} has run no kernel for {}: it never entered the collective.",
                                                 all.front().seat->gpu->name(), format_duration(end - onset))));
  }
  for (const Seat& seat : run.seats) {
    if (has_culprit || std::abs(seat.to - onset) > 2 * step || seat.gpu->last < end - step ||
        seat[Field::utilisation].empty())
      continue;
    point_at(lead, seat);
    const Curve& load = *seat.gpu->curves.find(Field::utilisation);
    if (lead.others.empty())
      lead.evidence.push_back(
          proof_of(scene, load, load.points, fmt::format("The job left {} just then.", seat.gpu->name())));
  }
  lead.evidence.push_back(proof_of(
      scene, waiter, field,
      fmt::format("{} at 100% for {} and do no work: {}{}.", counted(all.end() - spinning, "GPU") + " spin",
                  format_duration(end - onset), reading_of(field, now),
                  spinning->when_working > 2 * now ? ", down from " + reading_of(field, spinning->when_working) : "")));
  if (const Event* last = run.find(Kind::progress); last != nullptr && !(run.last_progress > end))
    lead.evidence.push_back(proof_of(scene, last->source, "This is the last step that the job printed."));
  lead.losses.push_back({LossKind::downtime, index, nullptr, onset, end});
  if (std::min(end - onset, spinning->stretch.observed(step)) < kTimeout &&
      run.find(Kind::collective_timeout) == nullptr) {
    hold_back(scene, lead, "A checkpoint or an evaluation on one rank can take this long.");
  } else if (!has_culprit && spinning->when_working <= 2 * now) {
    hold_back(scene, lead, "The series never shows them at work, and a job of very small kernels looks the same.");
  }
}

/// One long stall from which the job came back. Several are its routine, such as an evaluation on one rank.
void judge_past(const Scene& scene, std::size_t index, Inquiry& inquiry) {
  const auto seats = seats_with(scene.runs[index], Field::utilisation);
  std::optional<Stretch> shared;
  const Seat* waiter = nullptr;
  for (const Seat* seat : seats) {
    auto pauses = pauses_of(*seat, 0);
    std::erase_if(pauses, [&](const Stretch& pause) {
      return pause.samples < kFewestSamples || pause.observed(seat->gpu->step) < kLongerThanAnyPause;
    });
    const Samples load = (*seat)[Field::utilisation];
    if (pauses.size() != 1 || pauses[0].from == load.front().time || pauses[0].to == load.back().time) return;
    if (!shared) shared = pauses[0];
    shared = Stretch{std::max(shared->from, pauses[0].from), std::min(shared->to, pauses[0].to)};
    if (shared->length() < kLongerThanAnyPause) return;
    if (median(between(load, shared->from, shared->to)) >= kSpins) waiter = seat;
  }
  if (waiter == nullptr || seats.size() < 2 || scene.runs[index].serves) return;
  const auto field = work_field(*waiter->gpu);
  Lead& lead = inquiry.leads.emplace_back(lead_in(scene, CauseId::collective_timeout, index, shared->from, shared->to));
  lead.strength = Role::symptom;
  lead.confidence = Confidence::low;
  lead.evidence.push_back(
      proof_of(scene, *waiter, field,
               fmt::format("For {} the GPUs spun and did no work ({}), and then they went on.",
                           format_duration(shared->length()),
                           reading_of(field, median(between((*waiter)[field], shared->from, shared->to))))));
  lead.losses.push_back({LossKind::downtime, index, nullptr, shared->from, shared->to});
  lead.tags.insert(Tag::came_back);
}

}  // namespace

void spinning_gpus(const Scene& scene, Inquiry& inquiry) {
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    judge_stall(scene, index, inquiry);
    judge_past(scene, index, inquiry);
  }
}

}  // namespace gpuwhy
