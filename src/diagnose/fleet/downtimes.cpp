// From each grave fault to its diagnosis and to the node's return, and what that cost.
#include "diagnose/fleet/reviewing.h"

namespace gpuwhy {

void downtimes(Reviewing& it, const Prices& prices) {
  Review& found = it.found;
  ByName<const FleetNode*> nodes;
  for (const FleetNode& node : it.facts.nodes) nodes[node.name] = &node;
  ByName<double> counted_until;
  Points to_diagnosis;
  Points to_resume;
  for (Downtime down : it.facts.grave) {
    const PastIncident& incident = down.incident;
    // An agent that says nothing does not show that its node was down.
    if (it.catalog.fleet.contains(incident.cause.text())) continue;
    to_diagnosis.push_back({0, incident.opened - down.fault});
    if (down.resumed) to_resume.push_back({0, *down.resumed - down.fault});
    if (const auto node = nodes.find(incident.subject.node); node != nodes.end()) {
      double& until = counted_until.try_emplace(node->first, it.now - kReviewed).first->second;
      const double end = std::max(until, std::min(down.resumed.value_or(it.now), it.now));
      down.gpu_hours = std::max(0.0, end - std::max(until, down.fault)) / kHour * node->second->gpus;
      until = end;
      if (const auto price = prices.of(node->second->model)) down.money = *price * down.gpu_hours;
    }
    found.gpu_hours += down.gpu_hours;
    if (down.money) found.money = found.money.value_or(0) + *down.money;
    found.downtimes.push_back(std::move(down));
  }
  std::ranges::reverse(found.downtimes);
  if (!to_diagnosis.empty()) found.to_diagnosis = mean(to_diagnosis);
  if (!to_resume.empty()) found.to_resume = mean(to_resume);
  found.currency = prices.currency;
}

}  // namespace gpuwhy
