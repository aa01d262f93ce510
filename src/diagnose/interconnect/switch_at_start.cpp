// An SXid that calls itself not fatal is mostly the echo of a job that ended. While the driver loads there is no job,
// so only those that the catalogue knows as harmless are.
#include <fmt/core.h>

#include "diagnose/join/boots.h"
#include "diagnose/leads/bursts.h"

namespace gpuwhy {

void switch_at_start(const Scene& scene, Leads& leads) {
  const CodeTable* table = scene.catalog.table_of(Kind::sxid);
  if (table == nullptr || scene.events(Kind::sxid).empty()) return;
  const Boots boots(scene.evidence, scene.catalog);
  ByName<const Event*> latest;
  for (const Event* event : scene.events(Kind::sxid)) {
    if (scene.meaning(*event).role != Role::notice || !boots.just_started(*event)) continue;
    const auto code = table->codes.find(to_int(event->get(Capture::sxid_number)).value_or(0));
    if (code != table->codes.end() && !scene.catalog.signature(code->second.signature).is_failure()) continue;
    const Event*& known = latest[node_key(*event)];
    if (known == nullptr || boots.place(*event).restarts_after < boots.place(*known).restarts_after) known = event;
  }
  for (const auto& entry : latest) {
    const Event& event = *entry.second;
    Lead& lead = leads.emplace_back(lead_of(scene, CauseId::inconclusive, event));
    lead.strength = Role::echo;
    lead.confidence = Confidence::low;
    lead.evidence.push_back(proof_of(scene, event,
                                     fmt::format("An NVSwitch reported SXid {} as its driver loaded, before any job.",
                                                 event.get(Capture::sxid_number))));
    if (boots.place(event).restarts_after > 0) lead.tags.insert(Tag::rebooted);
  }
}

}  // namespace gpuwhy
