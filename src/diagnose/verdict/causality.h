#pragma once

#include "diagnose/verdict/separate.h"

namespace gpuwhy {

/// Which lead explains which, by the catalogue's table. Each has one explanation at most, so they form trees.
class Causality {
 public:
  Causality(const Scene& scene, const Leads& leads);

  [[nodiscard]] std::size_t root_of(std::size_t lead) const;
  /// Whether the links from the lead to its root all rest on a known node and time.
  [[nodiscard]] bool certain(std::size_t lead) const;

 private:
  [[nodiscard]] Touch explains(std::size_t cause, std::size_t effect, bool by_order_alone = false) const;
  [[nodiscard]] Touch in_scope(Scope scope, const Lead& cause, const Lead& effect) const;
  [[nodiscard]] bool in_time(const Edge& edge, const Lead& cause, const Lead& effect) const;
  void explain(std::size_t effect, const std::vector<std::size_t>& candidates);

  struct Link {
    std::size_t cause = 0;
    Touch certainty = Touch::no;
  };
  const Scene& scene_;
  const Leads& leads_;
  std::map<std::pair<CauseName, CauseName>, std::vector<const Edge*>> edges_;
  std::vector<std::optional<Link>> links_;
};

/// Whether `a` is the firmer lead: by its proof, then its gravity.
bool firmer(const Scene& scene, const Lead& a, const Lead& b);

}  // namespace gpuwhy
