#include "diagnose/leads/look.h"

namespace gpuwhy {

bool Look::fabric_manager_missing() const {
  const auto has_joined = [](const GpuState* gpu) { return gpu->value(Field::fabric_waits) == 0; };
  const auto is_ours = [](const Event* device) { return device->get(Capture::driver).starts_with("nvidia"); };
  return services != nullptr && services->get(Capture::fabric_manager) == "0" &&
         std::ranges::any_of(switches, is_ours) && std::ranges::none_of(gpus, has_joined);
}

std::vector<Look> looks_in(const Scene& scene) {
  ByName<Look> by_node;
  for (const Event* event : scene.events(Kind::seen_look)) {
    const auto time = event->when.exact();
    if (!time || *time < by_node[event->subject.node].time) continue;
    const auto uptime = leading_number(event->get(Capture::uptime));
    by_node[event->subject.node] = {event, *time, uptime ? std::optional(*time - *uptime) : std::nullopt};
  }
  const auto each = [&](const KindName& kind, auto take) {
    for (const Event* event : scene.events(kind)) {
      if (const auto look = by_node.find(event->subject.node); look != by_node.end()) take(look->second, event);
    }
  };
  each(Kind::seen_nvml, [](Look& look, const Event* event) { look.nvml = event; });
  each(Kind::seen_services, [](Look& look, const Event* event) { look.services = event; });
  each(Kind::seen_bus_gpu, [](Look& look, const Event* event) { look.bus.push_back(event); });
  each(Kind::seen_bus_switch, [](Look& look, const Event* event) { look.switches.push_back(event); });
  for (const GpuState& state : scene.evidence.gpus) {
    const auto look = by_node.find(state.subject.node);
    if (look != by_node.end() && has(scene.evidence.inputs[state.source.input].formats, "nvml"))
      look->second.gpus.push_back(&state);
  }
  std::vector<Look> looks;
  for (auto& entry : by_node) {
    if (entry.second.event != nullptr) looks.push_back(std::move(entry.second));
  }
  return looks;
}

bool shows_fault(const Catalog& catalog, const GpuState& state) {
  return std::ranges::any_of(catalog.fields,
                             [&](const GpuField& field) { return field.unwell && state.value(field.name) > 0; });
}

bool answers_well(const Catalog& catalog, const GpuState& state) {
  return state.value(Field::latency) && state.value(Field::health) && !shows_fault(catalog, state);
}

}  // namespace gpuwhy
