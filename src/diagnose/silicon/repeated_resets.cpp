// More than two resets of one GPU in 24 hours.
#include "diagnose/leads/bursts.h"

namespace gpuwhy {

void repeated_resets(const Scene& scene, Leads& leads) {
  constexpr std::int64_t kMostResets = 2;
  std::map<std::pair<std::string, std::string>, std::vector<const Event*>> by_gpu;
  for (const Event* reset : scene.events(Kind::gpu_reset)) {
    // One that it only underwent with an NVLink peer is not its own.
    if (reset->when.exact() && reset->get(Capture::for_).empty())
      by_gpu[{node_key(*reset), reset->subject.pci}].push_back(reset);
  }
  for (auto& entry : by_gpu) {
    auto& resets = entry.second;
    std::ranges::sort(resets, std::greater{}, [](const Event* reset) { return reset->when.exact(); });
    Lead lead = lead_of(scene, CauseId::repeated_resets, *resets.front());
    std::int64_t count = 0;
    for (const Event* reset : resets) {
      if (count > kMostResets || gap(moment_of(scene, *reset), lead.last) > kDay) break;
      count += reset->count;
      lead.first = moment_of(scene, *reset);
      lead.evidence.insert(lead.evidence.begin(), proof_of(scene, *reset, "The GPU was reset."));
    }
    if (count > kMostResets) leads.push_back(std::move(lead));
  }
}

}  // namespace gpuwhy
