// TensorFlow prints the versions of libcuda and of the kernel module when CUDA will not start.
#include <fmt/core.h>

#include "diagnose/leads/lead.h"

namespace gpuwhy {

void driver_versions(const Scene& scene, Leads& leads) {
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Event* versions = scene.runs[index].find(Kind::module_version);
    if (versions == nullptr || versions->get(Capture::library) == versions->get(Capture::module)) continue;
    Lead& lead = leads.emplace_back(lead_of(scene, CauseId::driver_library_mismatch, *versions));
    lead.run = index;
    lead.first.line = 0;  // It explains the error that was printed just above it.
    lead.evidence.push_back(proof_of(scene, *versions,
                                     fmt::format("libcuda is {} and the module {}.", versions->get(Capture::library),
                                                 versions->get(Capture::module))));
  }
}

}  // namespace gpuwhy
