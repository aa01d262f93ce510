#include "catalog/catalog.h"

#include <set>
#include <stdexcept>

namespace gpuwhy {

const Signature* Catalog::find(std::string_view id) const {
  const auto found = signature_index.find(id);
  return found == signature_index.end() ? nullptr : &signatures[found->second];
}

const Signature& Catalog::signature(std::string_view id) const {
  const Signature* found = find(id);
  if (found == nullptr) throw std::out_of_range("the catalogue has no signature " + std::string(id));
  return *found;
}

const Cause& Catalog::cause(std::string_view name) const {
  const auto found = causes.find(name);
  if (found == causes.end()) throw std::out_of_range("the catalogue has no cause " + std::string(name));
  return found->second;
}

const Check& Catalog::check(std::string_view id) const {
  const auto found = std::ranges::find(checks, id, &Check::id);
  if (found == checks.end()) throw std::out_of_range("the catalogue has no check " + std::string(id));
  return *found;
}

std::vector<Literal> Catalog::reindex() {
  std::set<std::pair<std::string_view, bool>> known;
  for (const auto& anchor : anchors) known.emplace(anchor.text, anchor.any_case);
  std::vector<Literal> added;
  const auto note = [&](const Names& texts, bool any_case) {
    for (const auto& text : texts) {
      if (known.emplace(text, any_case).second) added.push_back({text, any_case});
    }
  };
  signature_index.clear();
  for (std::size_t i = 0; i < signatures.size(); ++i) {
    signature_index.emplace(signatures[i].id, i);
    note(signatures[i].anchors, signatures[i].any_case());
  }
  note(format_anchors, true);
  anchors.insert(anchors.end(), added.begin(), added.end());
  return added;
}

}  // namespace gpuwhy
