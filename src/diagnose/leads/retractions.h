#pragma once

#include "diagnose/join/boots.h"
#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// What the rest of a node's log takes back of a line, by the catalogue's `excuses`, `clears` and `flaps`.
class Retractions {
 public:
  Retractions(const Scene& scene, const Boots& boots);

  /// Another line excuses it, or it is what any node prints while it starts.
  [[nodiscard]] bool is_routine(const Event& event) const;
  /// A later line says that it ended.
  [[nodiscard]] bool is_cleared(const Event& event) const;
  /// It happened so often in one day that it counts even though it ended each time.
  [[nodiscard]] bool flaps(const Event& event) const;

 private:
  using SignatureOnNode = std::pair<SignatureName, std::string>;
  [[nodiscard]] bool comes_after(const Event& later, const Event& event) const;

  const Scene& scene_;
  const Boots& boots_;
  std::map<SignatureOnNode, std::vector<const Event*>> clearing_;
  std::set<SignatureOnNode> excused_;
  ByName<std::int64_t> daily_counts_;
};

}  // namespace gpuwhy
