#pragma once

#include "diagnose/waste/claims.h"

namespace gpuwhy {

struct Span {
  double from = 0;
  double to = 0;

  [[nodiscard]] Span within(Span other) const { return {std::max(from, other.from), std::min(to, other.to)}; }
  [[nodiscard]] double hours() const { return to > from ? (to - from) / kHour : 0; }
};

/// Every GPU-hour that the evidence covers, each in one place.
struct Ledger {
  struct Entry {
    double held = 0;
    double sampled = 0;
    double busy = 0;
    double busy_in_downtime = 0;  ///< A GPU that spins, or computes what will be lost, looks busy.
    double idle_in_downtime = 0;
    std::map<std::pair<CauseName, LossKind>, double> lost;
  };
  /// In GPUs, at each of a few hundred times.
  struct Course {
    Points held, busy, lost;
    double slot = 0;  ///< The time that each point stands for.
  };
  std::map<Account, Entry> accounts;
  double free_hours = 0;
  int gpus = 0;
  std::optional<double> from;
  std::optional<double> to;
  Course course;

  void widen(Span span);
};

Ledger keep_ledger(const Scene& scene, const Claims& claims, std::vector<std::string>& notes);

Account account_of(const Run& run, const std::string& node, const std::string& model);
/// Puts a server's sums, which cover every sample, in place of what the points that were fetched gave.
void take_sums(const Scene& scene, Ledger& ledger);

}  // namespace gpuwhy
