#include "diagnose/remedy/steps.h"

#include <fmt/core.h>

namespace gpuwhy {
namespace {

bool resets_or_reboots(const Action& step) { return step.action == "reset_gpu" || step.action == "reboot_node"; }

/// The step that stands for a prescription in a report.
Action step_for(const Prescription& prescription) {
  const Subject& gpu = prescription.subject;
  const std::string name = gpu.names_gpu() ? gpu_on_node(gpu) : "the GPU";
  const auto command = [&](const char* verb) {
    return gpu.pci.empty() ? "" : fmt::format("gpuwhy {} {}", verb, gpu.pci);
  };
  const auto step = [&](const char* action, const std::string& what) {
    return Action{action, what + ". " + prescription.why, command("recover")};
  };
  switch (prescription.remedy) {
    case Remedy::repair:
    case Remedy::reset:
      return step("reset_gpu", "Reset " + name + " once nothing holds it");
    case Remedy::reboot:
      return step("reboot_node", "Reboot " + (gpu.node.empty() ? "the node" : gpu.node));
    case Remedy::quarantine:
      return step("drain_node", "Keep " + name + " out of service");
    case Remedy::none:
      break;
  }
  return {"gather_evidence", prescription.why + " See that it works before it takes a job.", command("verify")};
}

}  // namespace

void follow_prescription(const Prescription& prescription, Finding& finding) {
  if (finding.severity == Severity::info || (prescription.remedy == Remedy::none && !prescription.was_reset)) return;
  auto& steps = finding.actions;
  const Action wanted = step_for(prescription);
  const auto conflicts = [&](const Action& step) { return resets_or_reboots(step) && step.action != wanted.action; };
  // The GPU is mended before it is given up, and before the job runs again.
  const auto comes_after = [&](const Action& step) {
    return conflicts(step) || step.action == "replace_gpu" || step.action == "restart_job";
  };
  const bool is_there = std::ranges::count(steps, wanted.action, &Action::action) > 0;
  if (!is_there || (!resets_or_reboots(wanted) && std::ranges::any_of(steps, conflicts)))
    steps.insert(std::ranges::find_if(steps, comes_after), wanted);
  std::erase_if(steps, conflicts);
}

}  // namespace gpuwhy
