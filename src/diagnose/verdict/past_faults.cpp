#include "diagnose/verdict/past_faults.h"

#include <fmt/core.h>

#include "diagnose/verdict/earlier_boots.h"
#include "diagnose/verdict/touch.h"

namespace gpuwhy {
namespace {

/// How far the evidence reaches.
struct Horizon {
  double of_logs = 0;
  double of_work = 0;  ///< The last sight of a GPU, or the start of the job in question.

  [[nodiscard]] double latest() const { return std::max(of_logs, of_work); }
};

Horizon horizon_of(const Scene& scene, const Run* job) {
  Horizon horizon{.of_work = job != nullptr ? job->start.value_or(0) : 0};
  for (const Input& input : scene.evidence.inputs) {
    if (input.covers.latest) horizon.of_logs = std::max(horizon.of_logs, input.covers.latest->seconds);
  }
  // A file that holds several logs need not end with its latest line.
  for (const Event* load : scene.events(Kind::driver_load))
    horizon.of_logs = std::max(horizon.of_logs, load->last.exact().value_or(0));
  for (const GpuState& state : scene.evidence.gpus) {
    if (state.when.latest) horizon.of_work = std::max(horizon.of_work, state.when.latest->seconds);
  }
  return horizon;
}

/// A log that merely goes on does not show that a fault is over, unless the node restarted in it.
bool is_long_past(const Scene& scene, const Lead& lead, const Horizon& horizon, double quiet_time) {
  const auto last = last_known(lead);
  const double reached = lead.tags.contains(Tag::rebooted) ? horizon.latest() : horizon.of_work;
  return last && !persists(scene, lead) && reached > *last + quiet_time;
}

/// Why a node's fault is no concern of the job in question, or nothing.
std::string why_apart_from_job(const Scene& scene, const Lead& lead, std::size_t index) {
  const Run& job = scene.runs[index];
  const bool over = !persists(scene, lead);
  if (over && lead.tags.contains(Tag::rebooted) && started_after(job, lead))
    return "The node was restarted after this, and before the job.";
  if (touch(scene, lead, index) != Touch::no) return "";
  if (lead.owner == Owner::job && !lead.tags.contains(Tag::needs_reset)) return "This is not the job in question.";
  return over && (started_after(job, lead) || worked_after(job, lead)) ? "The job ran after this." : "";
}

}  // namespace

void set_history_aside(const Scene& scene, Leads& leads) {
  const Run* job = scene.focused() != nullptr && !scene.focused()->events.empty() ? scene.focused() : nullptr;
  const Horizon horizon = horizon_of(scene, job);
  const EarlierBoots earlier_boots(scene, leads, horizon.latest());
  for (Lead& lead : leads) {
    if (lead.strength == Role::notice) continue;
    if (lead.run) {
      if (scene.runs[*lead.run].superseded) lead.play_down("This was an earlier attempt of the job.");
      continue;
    }
    earlier_boots.annotate(lead);
    // A fault that keeps coming back is not over until it has stayed away for longer than it kept coming.
    const double quiet_time = job != nullptr ? kLongAgo : std::max(kLongAgo, earlier_boots.recurs_for(lead));
    const auto apart = job != nullptr && scene.focus ? why_apart_from_job(scene, lead, *scene.focus) : "";
    if (is_long_past(scene, lead, horizon, quiet_time)) {
      lead.set_aside(fmt::format("This is history: it was {} before the latest evidence.",
                                 format_duration(horizon.latest() - last_known(lead).value_or(0))));
    } else if (!apart.empty()) {
      lead.play_down(apart);
    } else {
      earlier_boots.weigh(lead);
    }
  }
}

}  // namespace gpuwhy
