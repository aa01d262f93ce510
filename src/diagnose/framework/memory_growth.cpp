// GPU memory whose floor keeps rising. Caches grow ever slower and then hold; a sawtooth comes back to its floor.
#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kParts = 5;
constexpr std::size_t kFewestPoints = 10;
constexpr std::size_t kFewestRises = 5;
constexpr double kLeastGrowth = 512;  // MiB
constexpr double kShortestGrowth = 10 * kMinute;
constexpr double kKeepsPace = 0.6;  // The later growth against the earlier.
constexpr double kFarOff = 7 * kDay;
constexpr double kFarBeyond = 10;  // Times what was seen of it.

struct Climb {
  Samples samples;
  double rate = 0;  ///< MiB for each unit of time.
  double top = 0;
};

double highest(Samples samples) { return quantile(samples, 1); }

/// The teeth, where memory is given back again and again; otherwise equal parts.
std::vector<Samples> parts_of(Samples samples, bool& saws) {
  const double tooth = (highest(samples) - quantile(samples, 0)) / 10;
  std::vector<Samples> parts;
  std::optional<std::size_t> start;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i - 1].value - samples[i].value <= tooth) continue;
    if (start) parts.push_back(samples.subspan(*start, i - *start));
    start = i;
  }
  saws = !parts.empty();
  if (parts.size() >= 3 && parts.size() <= 2 * kParts) return parts;
  parts.clear();
  for (std::size_t i = 0; i < kParts; ++i)
    parts.push_back(part_of(samples, static_cast<double>(i) / kParts, static_cast<double>(i + 1) / kParts));
  return parts;
}

std::optional<Climb> climb_in(Samples samples) {
  if (samples.size() < kFewestPoints) return std::nullopt;
  bool saws = false;
  Points floors;
  Points tops;
  std::vector<double> above_floors;
  for (const Samples part : parts_of(samples, saws)) {
    const auto floor = std::ranges::min_element(part, {}, &Point::value);
    floors.push_back(*floor);
    if (floor + 1 != part.end()) above_floors.push_back(floor[1].value - floor->value);
    tops.push_back({part.back().time, highest(part)});
  }
  std::vector<double> rises;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i].value > samples[i - 1].value) rises.push_back(samples[i].value - samples[i - 1].value);
  }
  // Not a few jumps, and more than a floor can be off by where the samples happen to fall on a tooth.
  const double growth = rise(floors);
  const double error = saws ? median(above_floors) : quantile(rises, 0.9);
  if (growth < kLeastGrowth || rises.size() < kFewestRises || growth < 2.5 * error) return std::nullopt;
  const double each = growth / static_cast<double>(floors.size() - 1);
  const auto rising = std::ranges::count_if(rates(floors), [](const Point& rate) { return rate.value > 0; });
  if (static_cast<std::size_t>(rising) + 1 < floors.size()) return std::nullopt;
  const std::size_t half = floors.size() / 2;
  const auto pace = [](Samples part) { return duration(part) > 0 ? rise(part) / duration(part) : 0; };
  const double earlier = pace(Samples(floors).first(half + 1));
  const double later = pace(Samples(floors).subspan(floors.size() - half - 1));
  if (later < kKeepsPace * earlier || rise(Samples(tops).last(2)) < 0.4 * each) return std::nullopt;
  const double rate = saws ? slope(floors) : slope(earlier < 0.8 * later ? part_of(samples, 0.5, 1) : samples);
  const double top =
      saws ? std::max(samples.back().value, tops.back().value + rate * (samples.back().time - tops.back().time))
           : samples.back().value;
  return rate > 0 ? std::optional(Climb{samples, rate, top}) : std::nullopt;
}

/// Tries ever later starts, past a warm-up or up to the leak's own. It must have left all that came before behind.
std::optional<Climb> climb_of(Samples samples) {
  for (const double start : {0.0, 0.1, 0.25, 0.4, 0.55, 0.7}) {
    const auto climb = climb_in(part_of(samples, start, 1));
    if (!climb) continue;
    const double growth = climb->rate * duration(climb->samples);
    if (highest(climb->samples) >= highest(part_of(samples, 0, start)) + growth / 3) return climb;
  }
  return std::nullopt;
}

/// Less what follows the end of the process.
Samples while_alive(Samples memory) {
  const double peak = highest(memory);
  std::size_t size = memory.size();
  while (size > 0 && memory[size - 1].value < peak / 4) --size;
  return memory.first(size);
}

std::optional<double> size_of(const Seat& seat, double time) {
  if (const Samples total = seat[Field::memory_total]; !total.empty()) return total.back().value;
  const auto free = value_near(seat[Field::memory_free], time, seat.gpu->step);
  return free ? std::optional(*free + value_near(seat[Field::memory_used], time, seat.gpu->step).value_or(0))
              : std::nullopt;
}

void weigh_checkpoints(const Run& run, double now, double left, Lead& lead) {
  const Pace& pace = run.pace;
  if (!pace.checkpoint_seconds) {
    lead.details.emplace_back("Give --checkpoint-every to learn whether a checkpoint comes first.");
    return;
  }
  const double every = lead.figures["checkpoint_seconds"] = *pace.checkpoint_seconds;
  const auto saved = is_dated(now) ? pace.saved_until(now + left) : std::nullopt;
  const double lost = saved ? now + left - *saved : every;
  const double hours = lead.figures["wasted_gpu_hours"] = lost / kHour * run.gpus;
  if (saved) lead.figures["seconds_to_checkpoint"] = pace.saved_until(now).value_or(*saved) + every - now;
  if (saved ? *saved > now : every <= left) {
    lead.details.push_back(
        fmt::format("A checkpoint comes first (one every {}); {}{:.1f} GPU-hours after it will be lost.",
                    format_duration(every), saved ? "the " : "up to ", hours));
  } else if (saved) {
    lead.tags.insert(Tag::before_checkpoint);
    lead.details.push_back(fmt::format("The next checkpoint is due in {}, too late: {:.1f} GPU-hours will be lost.",
                                       format_duration(lead.figures["seconds_to_checkpoint"]), hours));
  } else {
    lead.tags.insert(Tag::before_checkpoint);
    lead.details.push_back(
        fmt::format("With a checkpoint every {}, none may come first: up to {:.1f} GPU-hours will be lost.",
                    format_duration(every), hours));
  }
}

std::optional<Lead> growth_in_series(const Scene& scene, std::size_t index, Inquiry& inquiry) {
  struct Leak {
    const Seat* seat = nullptr;
    Climb climb;
    std::optional<double> size;
    [[nodiscard]] double left() const { return std::max(0.0, size.value_or(1e6) - climb.top) / climb.rate; }
  };
  const Run& run = scene.runs[index];
  const auto seats = seats_with(run, Field::memory_used);
  std::vector<Leak> leaks;
  for (const Seat* seat : seats) {
    const auto climb = climb_of(while_alive((*seat)[Field::memory_used]));
    if (!climb || duration(climb->samples) < kShortestGrowth) continue;
    inquiry.has_or_needs(scene.catalog.check(CheckId::memory_size), &seat->gpu->curves, seat->gpu->subject.node);
    leaks.push_back({seat, *climb, size_of(*seat, climb->samples.back().time)});
  }
  if (leaks.empty()) return std::nullopt;
  const Leak& worst = *std::ranges::min_element(leaks, {}, &Leak::left);
  const Samples samples = worst.climb.samples;
  const double now = samples.back().time;
  Lead lead = lead_in(scene, CauseId::memory_leak, index, samples.front().time, now);
  if (leaks.size() == 1) point_at(lead, *worst.seat);
  lead.figures["bytes_per_second"] = worst.climb.rate * kMiB;
  lead.evidence.push_back(proof_of(
      scene, *worst.seat, Field::memory_used,
      fmt::format(
          "The memory of {} has grown by {} an hour for {}, to {}{}{}.", worst.seat->gpu->name(),
          format_bytes(worst.climb.rate * kHour * kMiB), format_duration(duration(samples)),
          format_bytes(worst.climb.top * kMiB), worst.size ? " of " + format_bytes(*worst.size * kMiB) : "",
          leaks.size() > 1 ? fmt::format("; {} of the job's {} GPUs grow so", leaks.size(), seats.size()) : "")));
  lead.projection = {worst.seat->gpu, {now, worst.climb.top}, worst.size};
  if (run.failed || now + 2 * worst.seat->gpu->step <= worst.seat->gpu->last) {
    const bool filled = worst.size && worst.left() <= std::max(3 * worst.seat->gpu->step, duration(samples) / 5);
    if (!filled && !run.failed) lead.set_aside("The job ended before it ran out.");
    if (!filled) lead.confidence = Confidence::medium;
  } else if (worst.size) {
    lead.figures["seconds_to_oom"] = worst.left();
    lead.values = {{Capture::left, format_duration(worst.left())}};
    if (worst.left() > std::max(kFarOff, kFarBeyond * duration(samples))) {
      hold_back(scene, lead, fmt::format("At this rate it lasts {}.", format_duration(worst.left())));
    } else {
      weigh_checkpoints(run, now, worst.left(), lead);
    }
  }
  return lead;
}

std::optional<Lead> growth_in_log(const Scene& scene, std::size_t index, Inquiry& inquiry) {
  for (const Progress* log : scene.runs[index].progress) {
    const Samples memory = log->field(Field::memory_used);
    if (memory.size() < kFewestPoints) continue;
    inquiry.refuted.try_emplace(CauseId::memory_leak, "no steady climb in the memory that the job prints");
    const auto climb = climb_of(memory);

    if (!climb) continue;
    Lead lead = lead_in(scene, CauseId::memory_leak, index, time_of(*log, climb->samples.front().time).value_or(0),
                        time_of(*log, climb->samples.back().time).value_or(0));
    lead.confidence = Confidence::medium;
    lead.evidence.push_back(
        proof_of(scene, *log, Field::memory_used,
                 fmt::format("The GPU memory that the job prints grows steadily from {} to {}.",
                             format_bytes(climb->samples.front().value * kMiB), format_bytes(climb->top * kMiB))));
    if (ran_to_its_end(scene.runs[index])) lead.set_aside("The job ended before it ran out.");
    return lead;
  }
  return std::nullopt;
}

}  // namespace

void memory_growth(const Scene& scene, Inquiry& inquiry) {
  std::set<const Device*> judged;
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const auto seats = seats_with(scene.runs[index], Field::memory_used);
    for (const Seat* seat : seats) {
      if (seat->to - seat->from >= kShortestGrowth) judged.insert(seat->gpu);
    }
    auto lead = growth_in_series(scene, index, inquiry);
    if (!lead && seats.empty()) lead = growth_in_log(scene, index, inquiry);
    if (lead) inquiry.leads.push_back(std::move(*lead));
  }
  if (judged.empty()) return;
  inquiry.refuted[CauseId::memory_leak] =
      fmt::format("no steady climb in the memory of {} in use", counted(std::ssize(judged), "GPU"));
}

}  // namespace gpuwhy
