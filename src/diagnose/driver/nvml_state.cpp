// What it means that NVML hung, would not start, or is slow. That it is missing or refused says nothing of the node.
#include <fmt/core.h>

#include "catalog/wording.h"
#include "diagnose/leads/look.h"
#include "diagnose/leads/snapshots.h"

namespace gpuwhy {
namespace {

constexpr double kSlow = 1;      // Seconds for one call, which usually takes a millisecond.
constexpr double kVerySlow = 5;  // The driver waits 6 s for firmware that does not answer.

bool is_driven(const Event* gpu) { return gpu->get(Capture::driver) == "nvidia"; }
bool is_passed_on(const Event* gpu) { return gpu->get(Capture::driver).starts_with("vfio"); }

void judge_module(const Scene& scene, const Look& look, Leads& leads) {
  const bool said_so = look.nvml != nullptr && look.nvml->get(Capture::state) == "no_driver";
  if (look.driver_answers() || std::ranges::any_of(look.bus, is_driven) || (look.bus.empty() && !said_so)) return;
  Lead& lead = leads.emplace_back(lead_of_snapshot(scene, CauseId::driver_not_loaded, *look.event));
  if (said_so) lead.evidence.push_back(proof_of(scene, *look.nvml, "NVML finds no NVIDIA kernel module."));
  if (look.bus.empty()) {
    lead.confidence = Confidence::low;
    lead.severity = Severity::ticket;
    lead.details.emplace_back("No NVIDIA GPU shows on the PCI bus either, so this machine may have none.");
    return;
  }
  lead.evidence.push_back(proof_of(
      scene, *look.bus.front(),
      fmt::format("The bus has {}, and NVIDIA's driver has none of them.", counted(std::ssize(look.bus), "GPU"))));
  if (std::ranges::all_of(look.bus, is_passed_on)) lead.set_aside("They are set aside for virtual machines.");
}

void judge_library(const Scene& scene, const Event& nvml, Leads& leads) {
  const Signature* meaning = scene.catalog.find("live_nvml_" + std::string(nvml.get(Capture::state)));
  if (meaning == nullptr) return;
  Lead& lead = leads.emplace_back(lead_of_snapshot(scene, meaning->cause, nvml));
  apply(*meaning, lead);
  lead.evidence.push_back(proof_of(scene, nvml, fill_text(meaning->means, nvml.captures)));
}

void judge_speed(const Scene& scene, const Look& look, Leads& leads) {
  const auto latency = [](const GpuState* gpu) {
    return gpu->value(Field::hung) > 0 ? 0 : gpu->value(Field::latency).value_or(0);
  };
  const auto slowest = std::ranges::max_element(look.gpus, {}, latency);
  if (slowest == look.gpus.end() || latency(*slowest) < kSlow) return;
  Lead& lead = leads.emplace_back(lead_of_reading(
      scene, CauseId::driver_hang, **slowest, Field::latency,
      fmt::format("One call to the driver took {:.1f} s, and usually takes a millisecond.", latency(*slowest))));
  lead.strength = Role::symptom;
  lead.confidence = Confidence::low;
  lead.severity = Severity::ticket;
  lead.tags.insert(Tag::slow);
  if (latency(*slowest) < kVerySlow) lead.set_aside("It did answer. A GPU that is being set up can be as slow.");
}

}  // namespace

void nvml_state(const Scene& scene, Leads& leads) {
  for (const Look& look : looks_in(scene)) {
    judge_module(scene, look, leads);
    if (look.nvml != nullptr) judge_library(scene, *look.nvml, leads);
    judge_speed(scene, look, leads);
  }
}

}  // namespace gpuwhy
