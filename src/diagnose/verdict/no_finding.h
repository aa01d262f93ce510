#pragma once

#include "diagnose/join/scene.h"

namespace gpuwhy {

/// What the question names that the input never does, or nothing.
std::string unknown_in(const Scene& scene);
/// Whether the question is about a time that no input reaches.
bool outside_input(const Scene& scene);
/// The verdict where no incident answers the question: `stopped`, or `healthy` where there is proof of that.
Finding no_finding(const Scene& scene, bool in_time, bool has_notes);

}  // namespace gpuwhy
