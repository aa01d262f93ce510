// The series that every GPU should have. The flags are judged by their last values.
#include "diagnose/leads/trend.h"

namespace gpuwhy {

void usual_series(const Scene& scene, Inquiry& inquiry) {
  const Catalog& catalog = scene.catalog;
  for (const Check* check : {&catalog.check(CheckId::load), &catalog.check(CheckId::memory),
                             &catalog.check(CheckId::clocks), &catalog.check(CheckId::gpu_flags)}) {
    for (const Device& gpu : scene.telemetry.gpus) inquiry.has_or_needs(*check, &gpu.curves, gpu.subject.node);
  }
}

}  // namespace gpuwhy
