#pragma once

#include "diagnose/incidents/incident.h"

namespace gpuwhy {

/// A loss, and the root cause that it is put down to.
struct Claim {
  CauseName cause;
  Loss loss;
};

/// Who claims each moment of a job. Where several do, downtime comes before idleness and that before a slowdown, and
/// the greater share before the lesser.
class Claims {
 public:
  explicit Claims(std::vector<Claim> claims);

  /// `gpu` is null for a job that no series shows.
  [[nodiscard]] const Claim* at(std::size_t run, const Device* gpu, double time) const;
  /// The start and the end of each claim on a whole job, in order.
  [[nodiscard]] std::vector<double> edges(std::size_t run) const;

 private:
  using Parts = std::map<double, Claim>;  ///< By their start. None overlaps another.
  std::map<std::pair<std::size_t, const Device*>, Parts> parts_;
};

/// What the incidents lost, and the work of each failed run since its last checkpoint. Says in `notes` what it could
/// not count.
Claims claims_of(const Scene& scene, const Incidents& incidents, std::vector<std::string>& notes);

}  // namespace gpuwhy
