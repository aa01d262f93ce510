#include "diagnose/join/join.h"

namespace gpuwhy {
namespace {

template <class Visit>
void for_each_stamp(Evidence& evidence, Visit visit) {
  const auto both = [&](When& when, std::uint32_t input) {
    if (when.earliest) visit(*when.earliest, input);
    if (when.latest) visit(*when.latest, input);
  };
  evidence.for_each_observation([&](Observation& seen) { both(seen.when, seen.source.input); });
  for (Event& event : evidence.events) both(event.last, event.source.input);
  for (std::uint32_t i = 0; i < evidence.inputs.size(); ++i) both(evidence.inputs[i].covers, i);
}

/// The zone of clocks that print none. A job's log is the best guide, since sacct and syslog print local time too.
std::optional<std::int16_t> local_zone(Evidence& evidence) {
  std::optional<std::int16_t> of_job;
  std::optional<std::int16_t> of_any;
  for_each_stamp(evidence, [&](const Stamp& stamp, std::uint32_t input) {
    if (!stamp.zone) return;
    if (!of_any || *of_any == 0) of_any = stamp.zone;
    if (of_job.value_or(0) == 0 && *stamp.zone != 0 && has(evidence.inputs[input].formats, "job_log"))
      of_job = stamp.zone;
  });
  return of_job ? of_job : of_any;
}

/// For each input, a time that none of its lines is after. A log with no year takes that of the dated evidence if
/// this puts it near; otherwise it is taken to be recent.
std::vector<double> year_limits(Evidence& evidence, const Stamp& now) {
  constexpr double kNear = 90 * kDay;
  std::optional<double> latest_dated;
  for_each_stamp(evidence, [&](const Stamp& stamp, std::uint32_t /*input*/) {
    if (stamp.has_year) latest_dated = std::max(latest_dated.value_or(0), stamp.seconds);
  });
  std::vector<double> limits(evidence.inputs.size(), now.seconds + kDay);
  if (!latest_dated) return limits;
  const double limit = *latest_dated + kNear;
  for_each_stamp(evidence, [&](const Stamp& stamp, std::uint32_t input) {
    if (!stamp.has_year && with_year_before(stamp, limit).seconds > limit - 2 * kNear) limits[input] = limit;
  });
  return limits;
}

}  // namespace

void resolve_clocks(Scene& scene, const Stamp& now) {
  Evidence& evidence = scene.evidence;
  const Question& question = scene.question;
  const auto zone = question.zone ? question.zone : local_zone(evidence);
  const auto to_local = [&](const Stamp& stamp) {
    return stamp.seconds + (stamp.zone && zone ? (*zone - *stamp.zone) * kMinute : 0);
  };
  const auto limits = year_limits(evidence, now);
  const auto resolve = [&](Stamp& stamp, std::uint32_t input) {
    if (!stamp.has_year) stamp = with_year_before(stamp, limits[input]);
    stamp.seconds = to_local(stamp);
  };
  if (question.since) scene.since = to_local(*question.since);
  if (question.until) scene.until = to_local(*question.until);
  for (Series& series : evidence.series) {
    if (!series.when.earliest) continue;
    const double shift = to_local(*series.when.earliest) - series.when.earliest->seconds;
    for (Point& point : series.points) point.time += shift;
    std::erase_if(series.points, [&](const Point& point) {
      return (scene.since && point.time < *scene.since) || (scene.until && point.time > *scene.until);
    });
  }
  for (Progress& log : evidence.progress) {
    if (!log.when.earliest) continue;
    for (Point& point : log.fields[Field::time]) {
      Stamp stamp{point.value, log.when.earliest->zone, log.when.earliest->has_year};
      resolve(stamp, log.source.input);
      point.value = stamp.seconds;
    }
  }
  for_each_stamp(evidence, resolve);
  for (Event& event : evidence.events) {
    for (When* when : {&event.when, &event.last}) {
      // Neighbours that disagree, as in pasted pieces of several logs, say nothing of the line between them.
      if (when->earliest && when->latest && when->latest->seconds + kMinute < when->earliest->seconds) *when = {};
    }
  }

  const auto outside = [&](const When& first, const When& last) {
    return (scene.since && last.latest && last.latest->seconds < *scene.since) ||
           (scene.until && first.earliest && first.earliest->seconds > *scene.until);
  };
  // What names hosts, jobs and GPUs holds outside the time too.
  std::erase_if(evidence.events, [&](const Event& event) { return !event.context && outside(event.when, event.last); });
  std::erase_if(evidence.jobs, [&](const JobRecord& job) { return outside(job.when, job.when); });
  std::erase_if(evidence.gpus, [&](const GpuState& gpu) { return outside(gpu.when, gpu.when); });
}

}  // namespace gpuwhy
