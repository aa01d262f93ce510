// InfiniBand ports that are down or slow. Many nodes have ports that are unused by design, so a port that is merely
// down proves nothing: it must have been up before, or have a link and no subnet manager.
#include <fmt/core.h>

#include "diagnose/leads/bursts.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kFewestPorts = 3;

Lead lead_from(const Scene& scene, const Port& port, std::string means) {
  Lead lead = lead_of_snapshot(scene, CauseId::ib_link_fault, port);
  lead.values = {{Capture::device, port.device}};
  lead.evidence.push_back(proof_of(scene, port.source, std::move(means)));
  return lead;
}

void judge(const Scene& scene, const std::vector<const Port*>& ports, Leads& leads) {
  std::map<std::string_view, std::map<double, std::size_t>> rates_by_model;
  for (const Port* port : ports) {
    if (port->active) ++rates_by_model[port->model][port->rate];
  }
  const bool any_active = !rates_by_model.empty();
  for (const Port* port : ports) {
    const auto& rates = rates_by_model[port->model];
    if (!port->active && port->link_up) {
      Lead& lead = leads.emplace_back(
          lead_from(scene, *port, fmt::format("{} has a link, but no subnet manager has set it up.", port->device)));
      lead.owner = Owner::platform;
      lead.tags.insert(Tag::no_manager);
    } else if (!port->active && port->has_lid) {
      leads.push_back(
          lead_from(scene, *port, fmt::format("{} is down, though it has a LID, so it was up before.", port->device)));
    } else if (!port->active) {
      Lead& lead = leads.emplace_back(lead_from(scene, *port, fmt::format("{} is down.", port->device)));
      lead.confidence = Confidence::low;
      lead.strength = Role::symptom;
      lead.severity = Severity::ticket;
      if (any_active) lead.set_aside("It has no LID, so it may never have been cabled.");
    } else if (rates.size() == 2 && rates.begin()->first == port->rate && rates.begin()->second == 1 &&
               rates.rbegin()->second >= kFewestPorts) {
      Lead& lead = leads.emplace_back(lead_from(
          scene, *port,
          fmt::format("{} runs at {} Gb/s, and its peers at {}.", port->device, port->rate, rates.rbegin()->first)));
      lead.confidence = Confidence::medium;
      lead.severity = Severity::ticket;
    }
  }
}

}  // namespace

void ib_ports(const Scene& scene, Leads& leads) {
  ByName<std::vector<const Port*>> by_node;
  for (const Port& port : scene.evidence.ports) {
    if (port.infiniband) by_node[node_key(port)].push_back(&port);
  }
  for (const auto& entry : by_node) judge(scene, entry.second, leads);
}

}  // namespace gpuwhy
