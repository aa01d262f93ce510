// A GPU that the bus or the history has, and NVML does not.
#include <fmt/core.h>

#include "diagnose/leads/look.h"

namespace gpuwhy {
namespace {

void judge_bus(const Scene& scene, const Look& look, const Event& device, Leads& leads) {
  const auto is_it = [&](const GpuState* gpu) { return gpu->subject.pci == device.subject.pci; };
  // A virtual machine resets its GPU as it starts and stops.
  if (device.get(Capture::driver).starts_with("vfio")) return;
  if (device.get(Capture::answers) == "0") {
    Lead& lead = leads.emplace_back(lead_of_snapshot(scene, CauseId::gpu_off_bus, device));
    lead.tags.insert(Tag::needs_reboot);
    lead.evidence.push_back(proof_of(scene, device, "Its PCI registers read as all ones, so it does not answer."));
    return;
  }
  const auto unplaced = [](const GpuState* gpu) { return gpu->subject.pci.empty(); };
  const auto count = look.driver_answers() ? to_int(look.nvml->get(Capture::count)) : std::nullopt;
  const bool all_listed = count && *count <= std::ssize(look.gpus) && std::ranges::none_of(look.gpus, unplaced);
  if (!all_listed || std::ranges::any_of(look.gpus, is_it)) return;
  if (look.confined() && device.get(Capture::driver) == "nvidia") return;
  Lead& lead = leads.emplace_back(lead_of_snapshot(scene, CauseId::gpu_init_failed, device));
  lead.strength = Role::symptom;
  lead.confidence = Confidence::medium;
  lead.evidence.push_back(proof_of(scene, device, "This GPU is on the bus, and NVML does not list it."));
  const auto says_why = [&](const Event& event) {
    return event.subject.pci == device.subject.pci && event.subject.node == look.node() &&
           scene.meaning(event).cause == lead.cause && !(event.last.exact() && event.last.exact() < look.booted);
  };
  if (std::ranges::any_of(scene.evidence.events, says_why)) {
    lead.strength = Role::fault;
    lead.confidence = Confidence::high;
  }
  if (device.get(Capture::driver) != "nvidia") {
    lead.confidence = Confidence::low;
    lead.severity = Severity::ticket;
    lead.details.emplace_back("NVIDIA's driver is not bound to it, which may be meant.");
  }
}

void judge_remembered(const Scene& scene, const Look& look, const Event& gpu, Leads& leads) {
  const auto is_it = [&](const Event* device) { return device->subject.pci == gpu.subject.pci; };
  const bool bus_read = look.services != nullptr && look.services->get(Capture::bus_read) == "1";
  if (std::ranges::any_of(look.bus, is_it) || (!bus_read && (look.confined() || !look.driver_answers()))) return;
  Lead& lead = leads.emplace_back(lead_of_snapshot(scene, CauseId::gpu_off_bus, gpu));
  const double ago = leading_number(gpu.get(Capture::ago)).value_or(0);
  lead.evidence.push_back(proof_of(scene, gpu,
                                   fmt::format("It was here {} ago, and {} now.", format_duration(ago),
                                               bus_read ? "is not on the bus" : "NVML does not list it")));
  if (gpu.get(Capture::this_boot) == "1" && bus_read) return;
  lead.strength = Role::symptom;
  lead.confidence = Confidence::medium;
  lead.tags.insert(Tag::missing);
  if (gpu.get(Capture::this_boot) == "1") return;
  lead.severity = Severity::ticket;
  lead.details.emplace_back("It did not return after the last boot, unless someone took it out.");
}

}  // namespace

void unlisted_by_nvml(const Scene& scene, Leads& leads) {
  for (const Look& look : looks_in(scene)) {
    for (const Event* device : look.bus) judge_bus(scene, look, *device, leads);
    for (const Event* gpu : scene.events(Kind::seen_remembered_gpu)) {
      if (gpu->subject.node == look.node()) judge_remembered(scene, look, *gpu, leads);
    }
  }
}

}  // namespace gpuwhy
