#include "diagnose/join/pace.h"

#include <cmath>

#include "diagnose/join/join.h"
#include "model/text.h"

namespace gpuwhy {
namespace {

/// The steps at which checkpoints were written, each once.
std::vector<double> checkpoints_of(const Run& run) {
  std::set<double> steps;
  for (const Progress* log : run.progress) {
    for (const Point& point : log->field(Field::checkpoint)) steps.insert(point.value);
  }
  return {steps.begin(), steps.end()};
}

std::optional<double> steps_between(const std::vector<double>& checkpoints) {
  if (checkpoints.size() < 2) return std::nullopt;
  return checkpoints.back() - checkpoints[checkpoints.size() - 2];
}

/// From the nearest line that has both a step and a clock.
std::optional<double> time_of_step(const Pace& pace, double step) {
  const Samples steps = pace.log->field(Field::step);
  const auto nearest = std::ranges::min_element(steps, {}, [&](const Point& at) { return std::abs(at.value - step); });
  const auto time = nearest == steps.end() ? std::nullopt : time_of(*pace.log, nearest->time);
  if (!time || !pace.step_seconds) return std::nullopt;
  return *time + (step - nearest->value) * *pace.step_seconds;
}

}  // namespace

std::optional<double> time_of(const Progress& log, double line) {
  return value_near(log.field(Field::time), line, std::numeric_limits<double>::max());
}

Points step_times(const Progress& log) {
  const Samples printed = log.field(Field::step_seconds);
  if (!printed.empty()) return {printed.begin(), printed.end()};
  Points times;
  const Samples steps = log.field(Field::step);
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const auto before = value_near(log.field(Field::time), steps[i - 1].time, 0);
    const auto after = value_near(log.field(Field::time), steps[i].time, 0);
    const double made = steps[i].value - steps[i - 1].value;
    if (before && after > before && made > 0) times.push_back({steps[i].time, (*after - *before) / made});
  }
  return times;
}

std::optional<double> Pace::saved_until(double time) const {
  const auto from = checkpoint_time ? checkpoint_time : began;
  if (!from || *from > time) return std::nullopt;
  if (!checkpoint_seconds) return checkpoint_time;
  return *from + std::floor((time - *from) / *checkpoint_seconds) * *checkpoint_seconds;
}

Pace pace_of(const Question& question, const Run& run) {
  Pace pace;
  for (const Progress* log : run.progress) {
    const auto weight = [](const Progress& it) {
      return it.field(Field::step).size() + it.field(Field::step_seconds).size();
    };
    if (weight(*log) > (pace.log != nullptr ? weight(*pace.log) : 0)) pace.log = log;
  }
  const auto checkpoints = checkpoints_of(run);
  if (!checkpoints.empty()) pace.checkpoint_step = checkpoints.back();
  if (pace.log != nullptr) {
    const double seconds = median(part_of(step_times(*pace.log), 0.4, 1));
    if (seconds > 0) pace.step_seconds = seconds;
    pace.began = time_of_step(pace, 0);
    if (pace.checkpoint_step) pace.checkpoint_time = time_of_step(pace, *pace.checkpoint_step);
  }
  auto every = question.checkpoint_steps;
  if (!every) every = run.setting(Kind::checkpoint_steps);
  if (!every) every = steps_between(checkpoints);
  if (every && pace.step_seconds) pace.checkpoint_seconds = *every * *pace.step_seconds;
  if (question.checkpoint_seconds) pace.checkpoint_seconds = question.checkpoint_seconds;
  // A job that saves by the clock counts from its own start, whichever step it resumed at.
  const bool has_start = !run.records.empty() && run.records.front()->when.earliest;
  if (has_start && (!pace.began || question.checkpoint_seconds))
    pace.began = run.records.front()->when.earliest->seconds;
  return pace;
}

}  // namespace gpuwhy
