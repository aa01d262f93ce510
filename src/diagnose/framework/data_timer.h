#pragma once

#include "model/evidence.h"

namespace gpuwhy {

/// What the data timer of a training log shows. The timer alone proves nothing: kernels are launched asynchronously,
/// so a host that runs ahead waits for the GPU inside its loader.
struct DataTimer {
  enum class Pattern : std::uint8_t {
    low,     ///< The steps hardly wait.
    steady,  ///< Every step waits much, for its data or for the GPU.
    drifts,  ///< For a time the waits were longer, and so were the steps.
    spikes,  ///< Again and again a step waits, and takes that much longer than those that do not.
  };
  Pattern pattern = Pattern::low;
  double wait = 0;  ///< Seconds of a step.
  double step = 0;
  double unhindered_step = 0;  ///< Seconds that a step takes, or would take, without that wait.
  std::size_t samples = 0;
  double last_line = 0;

  [[nodiscard]] double share() const { return wait / step; }
};

/// Nothing where the log has too few steps with a timer, or where its numbers cannot be a step's and its wait.
std::optional<DataTimer> data_timer_of(const Progress& log);

}  // namespace gpuwhy
