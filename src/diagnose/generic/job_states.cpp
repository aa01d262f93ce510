// How the scheduler says that a job or pod ended.
#include <utility>

#include "catalog/wording.h"
#include "diagnose/leads/lead.h"

namespace gpuwhy {

void job_states(const Scene& scene, Leads& leads) {
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Run& run = scene.runs[index];
    if (!run.failed || (run.events.empty() && index != scene.focus)) continue;
    std::set<std::string_view> causes;
    for (const JobRecord* record : run.records) {
      const Signature* meaning = scene.catalog.find("state_" + lower(record->state));
      if (meaning == nullptr || !causes.insert(meaning->cause).second) continue;
      Lead lead = lead_of_snapshot(scene, meaning->cause, *record);
      apply(*meaning, lead);
      lead.run = index;
      const bool is_pod = record->type == JobRecord::Type::pod;
      if (!is_pod || meaning->witness) lead.subject = {};
      if (run.nodes.size() == 1) lead.subject.node = *run.nodes.begin();
      lead.values = {
          {Capture::state, record->state}, {Capture::how, record->reason}, {Capture::pod, is_pod ? record->name : ""}};
      // Slurm writes the end down once the teardown is over.
      if (const auto end = std::exchange(lead.seen, std::nullopt)) lead.first = lead.last = {*end - 2 * kMinute, end};
      lead.evidence.push_back(proof_of(scene, record->source, fill_text(meaning->means, lead.values)));
      leads.push_back(std::move(lead));
    }
  }
}

}  // namespace gpuwhy
