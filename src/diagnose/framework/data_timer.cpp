#include "diagnose/framework/data_timer.h"

#include "diagnose/join/telemetry.h"

namespace gpuwhy {
namespace {

constexpr double kMuchDataWait = 0.3;  // Of a step.
constexpr double kLoaderStart = 32;    // Steps of an epoch whose timers, as means over a window, hold its first wait.
constexpr std::size_t kFewestSpikes = 4;

/// The waits of the steps that have both timers, and those steps' times.
struct TimedSteps {
  Points waits;
  Points steps;

  void add(const Point& wait, double step) {
    waits.push_back(wait);
    steps.push_back({wait.time, step});
  }
};

/// Leaves out the start of the run and of each epoch, when the loaders start.
TimedSteps timed_steps(const Progress& log) {
  const Samples counter = log.field(log.field(Field::epoch_step).empty() ? Field::step : Field::epoch_step);
  const bool has_epochs = !std::ranges::is_sorted(counter, {}, &Point::value);
  TimedSteps timed;
  for (const Point& wait : part_of(log.field(Field::data_seconds), 0.25, 1)) {
    const auto step = value_near(log.field(Field::step_seconds), wait.time, 0);
    const bool starts_epoch = has_epochs && value_near(counter, wait.time, 0).value_or(0) < kLoaderStart;
    if (step && !starts_epoch) timed.add(wait, *step);
  }
  return timed;
}

/// Compares the steps that wait long with those that do not. Where the host only waits for the GPU, a step is as long
/// with the wait as without it.
std::optional<DataTimer> slowed_by_waits(const TimedSteps& timed) {
  if (timed.waits.size() < kFewestSamples) return std::nullopt;
  const double divide = (quantile(timed.waits, 0.1) + quantile(timed.waits, 0.9)) / 2;
  TimedSteps quick;
  TimedSteps slow;
  std::size_t spikes = 0;
  for (std::size_t i = 0; i < timed.waits.size(); ++i) {
    const bool waits_long = timed.waits[i].value > divide;
    (waits_long ? slow : quick).add(timed.waits[i], timed.steps[i].value);
    if (waits_long && i > 0 && timed.waits[i - 1].value <= divide) ++spikes;
  }
  const double unhindered = median(quick.steps);
  const double longer_wait = median(slow.waits) - median(quick.waits);
  if (unhindered <= 0 || longer_wait <= 0 || median(slow.steps) - unhindered < 0.7 * longer_wait) return std::nullopt;
  const bool spiky = spikes >= kFewestSpikes && median(quick.waits) < kMuchDataWait * unhindered;
  // A drift counts only while it lasts.
  if (!spiky && median(part_of(timed.waits, 0.8, 1)) <= divide) return std::nullopt;
  const double often = static_cast<double>(slow.waits.size()) / static_cast<double>(timed.waits.size());
  const double lost = spiky ? often * longer_wait : longer_wait;
  if (lost < kMuchDataWait * (unhindered + lost)) return std::nullopt;
  return DataTimer{spiky ? DataTimer::Pattern::spikes : DataTimer::Pattern::drifts,
                   median(quick.waits) + lost,
                   unhindered + lost,
                   unhindered,
                   timed.waits.size(),
                   timed.waits.back().time};
}

}  // namespace

std::optional<DataTimer> data_timer_of(const Progress& log) {
  if (const auto slowed = slowed_by_waits(timed_steps(log))) return slowed;
  const Samples waits = part_of(log.field(Field::data_seconds), 0.25, 1);
  if (waits.empty()) return std::nullopt;
  const Samples steps = between(log.field(Field::step_seconds), waits.front().time, waits.back().time);
  if (steps.size() < 3 || median(waits) >= median(steps)) return std::nullopt;
  DataTimer timer{DataTimer::Pattern::low,       median(waits), median(steps),
                  median(steps) - median(waits), waits.size(),  waits.back().time};
  if (timer.share() < kMuchDataWait) return timer;
  // A running mean that holds the first step falls off.
  if (mean(part_of(waits, 0.5, 1)) < 0.7 * mean(part_of(waits, 0, 0.5)) &&
      std::ranges::is_sorted(waits, std::greater{}, &Point::value))
    return std::nullopt;
  timer.pattern = DataTimer::Pattern::steady;
  return timer;
}

}  // namespace gpuwhy
