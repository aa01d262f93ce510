// A file system of a live node that has next to no room.
#include <fmt/core.h>

#include "diagnose/leads/lead.h"

namespace gpuwhy {

void full_disks(const Scene& scene, Leads& leads) {
  constexpr double kLittleShare = 0.01;
  constexpr double kLittle = 256 * kMiB;
  for (const Event* disk : scene.events(Kind::seen_disk)) {
    const double free = leading_number(disk->get(Capture::free)).value_or(kLittle);
    const double total = leading_number(disk->get(Capture::total)).value_or(0);
    if (free >= kLittle || free >= kLittleShare * total) continue;
    const auto path = disk->get(Capture::path);
    Lead& lead = leads.emplace_back(
        lead_of_snapshot(scene, path == "/dev/shm" ? CauseId::shm_exhausted : CauseId::disk_full, *disk));
    lead.strength = Role::symptom;
    lead.confidence = Confidence::medium;
    lead.values = {{Capture::path, std::string(path)}};
    lead.evidence.push_back(
        proof_of(scene, *disk, fmt::format("{} has {} free of {}.", path, format_bytes(free), format_bytes(total))));
  }
}

}  // namespace gpuwhy
