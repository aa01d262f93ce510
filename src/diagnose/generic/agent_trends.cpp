// A trend that the node's agent has open. One look is too short to find it again.
#include <fmt/core.h>

#include "diagnose/leads/lead.h"

namespace gpuwhy {

void agent_trends(const Scene& scene, Leads& leads) {
  for (const Event* incident : scene.events(Kind::seen_open_incident)) {
    const CauseName cause(incident->get(Capture::cause));
    if (!scene.catalog.in_group(GroupId::takes_time, cause)) continue;
    Lead& lead = leads.emplace_back(lead_of_snapshot(scene, cause, *incident));
    lead.strength = Role::symptom;
    lead.confidence = Confidence::medium;
    lead.evidence.push_back(
        proof_of(scene, *incident,
                 fmt::format("The agent has seen this for {}: gpuwhy diagnose --incident {}",
                             format_duration(leading_number(incident->get(Capture::ago)).value_or(0)),
                             incident->get(Capture::id))));
  }
}

}  // namespace gpuwhy
