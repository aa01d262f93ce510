// A node of the job in question booted while the job ran on it.
#include "diagnose/leads/lead.h"

namespace gpuwhy {

void node_restart(const Scene& scene, Leads& leads) {
  constexpr double kTimeToBoot = 15 * kMinute;
  const Run* run = scene.focused();
  if (run == nullptr || !run->failed || !run->last_progress) return;
  for (const Event* boot : scene.events(Kind::boot)) {
    const auto time = boot->when.exact();
    if (!time || !run->nodes.contains(boot->subject.node) || *time < *run->last_progress ||
        *time > *run->last_progress + kTimeToBoot)
      continue;
    Lead& lead = leads.emplace_back(lead_of(scene, CauseId::node_lost, *boot));
    lead.first.earliest = run->last_progress;
    lead.first.line = 0;
    lead.strength = Role::symptom;
    lead.confidence = Confidence::medium;
    lead.evidence.push_back(proof_of(scene, *boot, "The node booted just after the job's last progress."));
  }
}

}  // namespace gpuwhy
