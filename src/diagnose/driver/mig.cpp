// A change of MIG mode that has not taken effect.
#include "diagnose/leads/snapshots.h"

namespace gpuwhy {

void mig(const Scene& scene, Leads& leads) {
  for (const GpuState& state : scene.evidence.gpus) {
    const auto current = state.value(Field::mig);
    const auto pending = state.value(Field::mig_pending);
    if (!current || !pending || current == pending) continue;
    leads.push_back(lead_of_reading(scene, CauseId::mig_misconfigured, state, Field::mig_pending,
                                    "The pending MIG mode is not the current one."));
  }
}

}  // namespace gpuwhy
