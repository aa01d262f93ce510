// A GPU that lspci lists and nvidia-smi does not, on a node whose other GPUs both list.
#include "diagnose/leads/lead.h"

namespace gpuwhy {

void unlisted_by_smi(const Scene& scene, Leads& leads) {
  ByName<std::set<std::string_view>> driven;
  for (const GpuState& state : scene.evidence.gpus) {
    // A job's own table, or a query of some GPUs, lists only part of the node.
    const auto& formats = scene.evidence.inputs[state.source.input].formats;
    if (!state.subject.pci.empty() && has(formats, "nvidia_smi") && !has(formats, "job_log"))
      driven[state.subject.node].insert(state.subject.pci);
  }
  ByName<std::map<std::string_view, const Event*>> missing;
  for (const Event* listed : scene.events(Kind::pci_gpu)) {
    if (!driven[listed->subject.node].contains(listed->subject.pci))
      missing[listed->subject.node].emplace(listed->subject.pci, listed);
  }
  for (const auto& [node, gpus] : missing) {
    // Where many are missing, they were passed to virtual machines or hidden from a container.
    if (gpus.size() * 3 > driven[node].size()) continue;
    for (const auto& entry : gpus) {
      Lead& lead = leads.emplace_back(lead_of_snapshot(scene, CauseId::gpu_init_failed, *entry.second));
      lead.strength = Role::symptom;
      lead.confidence = Confidence::low;
      lead.evidence.push_back(
          proof_of(scene, *entry.second, "This GPU is on the bus, and nvidia-smi does not list it."));
    }
  }
}

}  // namespace gpuwhy
