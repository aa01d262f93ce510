#pragma once

#include "diagnose/waste/claims.h"

namespace gpuwhy {

/// Every GPU-hour that the evidence covers, each in one place.
struct Ledger {
  struct Entry {
    double held = 0;
    double sampled = 0;
    double busy = 0;
    double busy_in_downtime = 0;  ///< A GPU that spins, or computes what will be lost, looks busy.
    double idle_in_downtime = 0;
    std::map<std::pair<std::string, LossKind>, double> lost;
  };
  /// In GPUs, at each of a few hundred times.
  struct Course {
    Points held, busy, lost;
  };
  std::map<Account, Entry> accounts;
  double free_hours = 0;
  int gpus = 0;
  std::optional<double> from;
  std::optional<double> to;
  Course course;
};

inline constexpr std::string_view kDrained = "node_drained";

Ledger keep_ledger(const Scene& scene, const Claims& claims, std::vector<std::string>& notes);

}  // namespace gpuwhy
