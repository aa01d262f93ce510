// The job in question waits for a reason that waiting will not mend. catalog/states.yaml lists those reasons.
#include "catalog/wording.h"
#include "diagnose/leads/lead.h"

namespace gpuwhy {

void long_wait(const Scene& scene, Leads& leads) {
  const Run* run = scene.focused();
  if (run == nullptr || run->records.empty() || run->records.front()->state != "PENDING") return;
  const JobRecord& job = *run->records.front();
  const std::string reason(
      Cursor(std::string_view(job.reason).substr(job.reason.starts_with('(') ? 1 : 0)).take_while(is_letter));
  const Signature* meaning = scene.catalog.find("waits_" + lower(reason));
  if (meaning == nullptr) return;
  Lead& lead = leads.emplace_back(lead_of_snapshot(scene, meaning->cause, job));
  apply(*meaning, lead);
  lead.subject = {};
  lead.run = scene.focus;
  lead.evidence.push_back(proof_of(scene, job.source, fill_text(meaning->means, {{Capture::reason, reason}})));
}

}  // namespace gpuwhy
