#pragma once

#include <optional>
#include <string>

#include "model/waste.h"

namespace gpuwhy {

/// Narrows what is asked, and adds what the user knows. Evidence about other jobs, nodes and GPUs still helps to
/// explain.
struct Question {
  std::string job;  ///< A Slurm job id, or the start of a pod's name.
  std::string node;
  std::string gpu;  ///< Index, UUID or PCI address.
  std::optional<Stamp> since;
  std::optional<Stamp> until;
  std::string symptom;               ///< A group of causes in the catalogue.
  std::optional<std::int16_t> zone;  ///< Of the clocks that print none.
  std::optional<double> checkpoint_seconds;
  std::optional<double> checkpoint_steps;
  Prices prices;
};

}  // namespace gpuwhy
