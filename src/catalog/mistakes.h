#pragma once

#include <yaml-cpp/yaml.h>

#include <set>

#include "catalog/load.h"

// What the checks of names share. They run once all files are read, since a file may name what another defines.
namespace gpuwhy {

using NameSet = std::set<std::string, std::less<>>;

/// A value in a file that has been read, and so is known to be of the right shape. It may be missing.
struct Spot {
  const CatalogFile* file = nullptr;
  const YAML::Node node;  // Assigning to a node would change the document.

  [[nodiscard]] bool given() const { return node.IsDefined() && !node.IsNull(); }
  [[nodiscard]] std::string text() const { return given() ? node.Scalar() : ""; }
  [[nodiscard]] Spot operator[](const char* key) const { return {file, given() ? node[key] : node}; }
};
using Spots = std::vector<Spot>;

/// What stands under any of the keys in each of these mappings. A list gives each of its items.
Spots under(const Spots& mappings, std::initializer_list<const char*> keys);
Spots keys_of(const Spots& mappings);
Spots values_of(const Spots& mappings);
/// The steps of the causes in these files, and those that they copy.
Spots steps_in(const Spots& files);

template <class Enum>
NameSet declared_names() {
  constexpr auto kAll = names(Enum{});
  return {kAll.begin(), kAll.end()};
}

/// The known name that this one is most likely a slip for, or nothing.
std::string nearest_name(std::string_view name, const NameSet& known);

/// Gathers mistakes, so that one run tells several. Throws CatalogError once there are many.
class Mistakes {
 public:
  void add(const Spot& at, std::string_view message);
  /// "unknown SORT 'name'", with the nearest known name or else the hint.
  void add_unknown(const Spot& at, std::string_view sort, const NameSet& known, std::string_view hint = "");
  /// Adds each of the names that is not known.
  void expect(const Spots& spots, std::string_view sort, const NameSet& known, std::string_view hint = "");
  void throw_if_any() const;

 private:
  Names lines_;
};

}  // namespace gpuwhy
