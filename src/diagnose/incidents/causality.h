#pragma once

#include "diagnose/verdict/touch.h"

namespace gpuwhy {

/// What explains a lead, by its place among the leads.
struct Link {
  std::optional<std::size_t> cause;
  Touch certainty = Touch::no;
  std::optional<std::size_t> may_echo;  ///< A fault of another GPU that would explain it, if one job had both.
};

/// Each lead has one explanation at most, so the links form trees.
struct Links {
  std::vector<Link> of;

  [[nodiscard]] std::size_t root_of(std::size_t lead) const;
  /// Whether the links from the lead to its root all rest on a known node and time.
  [[nodiscard]] bool certain(std::size_t lead) const;
};

/// Finds which lead explains which, by the catalogue's table.
Links link_leads(const Scene& scene, const Leads& leads);
/// Whether `a` is the firmer lead: by its proof, then its gravity.
bool firmer(const Scene& scene, const Lead& a, const Lead& b);

}  // namespace gpuwhy
