#pragma once

#include "diagnose/verdict/touch.h"

namespace gpuwhy {

/// Whether a run had that GPU: `maybe` where it has not shown all of its own.
Touch had_gpu(const Run& run, const Subject& gpu);
/// Whether two of a node's leads hit one job, pod or process.
Touch same_work(const Scene& scene, const Lead& a, const Lead& b);

}  // namespace gpuwhy
