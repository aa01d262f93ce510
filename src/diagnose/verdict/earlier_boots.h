#pragma once

#include "diagnose/join/boots.h"
#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// Weighs the faults of a node's earlier boots against how the node has been since. People reboot before they ask, so a
/// reboot alone never makes a fault history.
class EarlierBoots {
 public:
  /// `latest` is the date that the evidence reaches.
  EarlierBoots(const Scene& scene, const Leads& leads, double latest);

  /// Says in the lead that a later boot shows its GPU well, or that it happened in several boots.
  void annotate(Lead& lead) const;
  /// Seconds from the first to the last time that the lead's fault happened, where that was in different boots.
  [[nodiscard]] double recurs_for(const Lead& lead) const;
  /// Makes an annotated lead a note, unless it may be the reason for the question.
  void weigh(Lead& lead) const;

 private:
  /// One cause on one GPU.
  struct Occurrences {
    std::set<int> boots;
    double first = kForever;
    double last = 0;
  };

  [[nodiscard]] BootPlace place(const Lead& lead, const Moment& moment) const;
  [[nodiscard]] const Occurrences* repeats_of(const Lead& lead) const;
  [[nodiscard]] bool is_seen_well_later(const Lead& lead) const;
  [[nodiscard]] bool is_asked_about(const Lead& lead) const;
  [[nodiscard]] bool led_to_last_restart(const Lead& lead, const BootPlace& boot) const;

  const Scene& scene_;
  Boots boots_;
  double latest_;
  ByName<Occurrences> occurrences_;
  ByName<std::vector<const GpuState*>> snapshots_;  ///< By node.
  std::set<std::string> failing_now_;               ///< Nodes whose latest boot has a fault.
  std::set<std::string> looked_at_;
};

}  // namespace gpuwhy
