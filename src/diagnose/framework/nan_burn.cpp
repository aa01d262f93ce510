// A run that goes on after its loss has turned NaN for good.
#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {

void nan_burn(const Scene& scene, Inquiry& inquiry) {
  constexpr double kLongerThanAStop = 5 * kMinute;
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Run& run = scene.runs[index];
    const auto lasts = [&](const Event* event) {
      return scene.meaning(*event).cause == CauseId::nan_loss && !run.outlived.contains(event) && event->count > 1 &&
             event->when.earliest;
    };
    const auto first = std::ranges::find_if(run.events, lasts);
    if (first == run.events.end()) continue;
    const double from = (*first)->when.earliest->seconds;
    const double to = run.last_seen().value_or(from);
    if (to - from < kLongerThanAStop) continue;
    Lead& lead = inquiry.leads.emplace_back(lead_of(scene, CauseId::nan_loss, **first));
    lead.run = index;
    if (scene.meaning(**first).witness) lead.subject = {};
    lead.tags.insert(Tag::runs_on);
    lead.evidence.push_back(proof_of(scene, **first));
    lead.details.push_back(
        fmt::format("The job went on for {} after that, learning nothing.", format_duration(to - from)));
    lead.losses.push_back({LossKind::downtime, index, nullptr, from, to});
  }
}

}  // namespace gpuwhy
