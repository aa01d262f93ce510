#pragma once

#include "diagnose/join/scene.h"

namespace gpuwhy {

/// Finds how each run ended, from the episodes of its logs and the scheduler's records, and which runs a later attempt
/// took over from.
void judge_endings(Scene& scene);

}  // namespace gpuwhy
