#include "diagnose/scheduler/idle_seats.h"
#include <fmt/core.h>

namespace gpuwhy {

std::vector<Idle> idle_seats(const Run& run, double shortest) {
  constexpr double kLongerThanItsLulls = 3;
  constexpr std::size_t kFewestIdle = 5;
  std::vector<Idle> idle;
  double longest_lull = 0;
  for (const Seat* seat : seats_with(run, Field::utilisation)) {
    const Samples load = (*seat)[Field::utilisation];
    for (const Stretch& stretch : stretches(load, [](const Point& point) { return is_idle(point); })) {
      if (stretch.to == load.back().time) {
        idle.push_back({seat, stretch});
      } else if (stretch.from > load.front().time) {
        longest_lull = std::max(longest_lull, stretch.length() + seat->gpu->step);
      }
    }
  }
  std::erase_if(idle, [&](const Idle& it) {
    return it.stretch.samples < kFewestIdle ||
           it.stretch.observed(it.seat->gpu->step) < std::max(shortest, kLongerThanItsLulls * longest_lull);
  });
  return idle;
}

Loss loss_of(const Idle& idle) {
  const double half = idle.stretch.from > idle.seat->from ? idle.seat->gpu->step / 2 : 0;
  return {LossKind::idle, idle.seat->run, idle.seat->gpu, idle.stretch.from - half, idle.stretch.to};
}

void add_queue(const Scene& scene, const Lead& held, const Idle& idle, Leads& leads) {
  std::vector<const JobRecord*> waiting;
  for (const JobRecord& job : scene.evidence.jobs) {
    if (job.state == "PENDING" && (contains(job.reason, "Resources") || contains(job.reason, "Priority")))
      waiting.push_back(&job);
  }
  const bool lasts = idle.stretch.to + idle.seat->gpu->step >= idle.seat->gpu->last;
  if (waiting.empty() || !lasts || held.severity == Severity::info) return;
  Lead lead = lead_in(scene, CauseId::queue_starvation, idle.seat->run, idle.stretch.to, idle.stretch.to);
  lead.strength = Role::symptom;
  lead.confidence = Confidence::medium;
  lead.tags.insert(Tag::behind_idle);
  lead.values = {{Capture::waiting, counted(std::ssize(waiting), "job")}};
  lead.figures["waiting_jobs"] = static_cast<double>(waiting.size());
  lead.evidence.push_back(
      proof_of(scene, waiting.front()->source,
               fmt::format("{} for resources.",
                           waiting.size() > 1 ? fmt::format("It and {} more wait", waiting.size() - 1) : "It waits")));
  leads.push_back(std::move(lead));
}

}  // namespace gpuwhy
