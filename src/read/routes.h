#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "catalog/catalog.h"

namespace gpuwhy {

/// Who wants the lines that hold one anchor.
struct Route {
  std::vector<std::size_t> signatures;
  std::vector<std::size_t> formats;
  bool dressed = false;
  bool failure_word = false;
  bool progress = false;
  bool only_progress = true;
  bool only_samples = true;
  bool after_progress = false;  ///< What it finds depends on the progress lines before it.
};

/// What the readers derive from a catalogue, once, and share between threads.
struct Routes {
  explicit Routes(const Catalog& source);

  const Catalog& catalog;
  std::vector<Route> by_anchor;
  std::vector<const Signature*> guards;  ///< Benign signatures with no anchor, which any failure must get past.
  std::vector<std::size_t> exceptions;   ///< The signatures that any traceback's last line is tried on.
  std::set<KindName> followed_kinds;
  std::unordered_map<std::string, const GpuField*> field_by_spelling;
  std::multimap<std::string_view, const Metric*> metrics_by_name;
};

}  // namespace gpuwhy
