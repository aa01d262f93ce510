#pragma once

#include "model/evidence.h"

namespace gpuwhy {

/// The inputs as a report lists them. An export is one input for each of its writers, and is listed once.
std::vector<Input> one_for_each_file(std::vector<Input> inputs);

}  // namespace gpuwhy
