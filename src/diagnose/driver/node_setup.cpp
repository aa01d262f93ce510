// What a live node lacks of its set-up: Fabric Manager, MIG instances, persistence mode.
#include <fmt/core.h>

#include "diagnose/leads/look.h"
#include "diagnose/leads/snapshots.h"

namespace gpuwhy {

void node_setup(const Scene& scene, Leads& leads) {
  for (const Look& look : looks_in(scene)) {
    if (look.fabric_manager_missing()) {
      Lead& lead = leads.emplace_back(lead_of_snapshot(scene, CauseId::fabric_manager_down, *look.services));
      lead.confidence = Confidence::medium;
      lead.evidence.push_back(
          proof_of(scene, *look.services, "The node has NVSwitches, and no Fabric Manager runs on it."));
    }
    std::vector<const GpuState*> fleeting;
    for (const GpuState* gpu : look.gpus) {
      if (gpu->value(Field::persistence) == 0) fleeting.push_back(gpu);
      if (gpu->value(Field::mig_instances) != 0 || look.confined()) continue;
      const Signature& meaning = scene.catalog.signature(SignatureId::mig_without_instances);
      apply(meaning,
            leads.emplace_back(lead_of_reading(scene, meaning.cause, *gpu, Field::mig_instances, meaning.means)));
    }
    if (fleeting.empty()) continue;
    Lead& lead = leads.emplace_back(lead_of_reading(
        scene, CauseId::persistence_off, *fleeting.front(), Field::persistence,
        fmt::format("Persistence mode is off on {} of {}.", fleeting.size(), counted(std::ssize(look.gpus), "GPU"))));
    lead.subject = {.node = look.node()};
    lead.set_aside("Jobs start slower, and error counters are lost between them: sudo nvidia-smi -pm 1");
  }
}

}  // namespace gpuwhy
