#include "read/exports/entry_keys.h"

#include "model/text.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kLongestKey = 100;

}  // namespace

EntryKeys::EntryKeys(const Catalog& catalog) {
  const auto& labels = catalog.vocabulary.labels;
  for (std::size_t role = 0; role < kKeyRoles.size(); ++role) {
    std::size_t rank = 0;
    for (const auto& name : labels.at("log_" + std::string(kKeyRoles[role])))
      uses_[plain_name(name)].push_back({static_cast<KeyRole>(role), rank++});
  }
  for (const Level each : {Level::debug, Level::info, Level::warning, Level::error, Level::fatal}) {
    const std::string name(names(each)[static_cast<std::size_t>(each)]);
    for (const auto& word : labels.at("log_" + name + "_levels")) levels_[plain_name(word)] = each;
  }
  // The numbers of pino and bunyan. Lower ones mean other levels in Python.
  levels_["50"] = Level::error;
  levels_["60"] = Level::fatal;
  for (const auto& name : labels.at("log_system_streams")) system_streams_.push_back(plain_name(name));
}

KeyPath EntryKeys::below(const KeyPath& parent, std::string_view key) const {
  const std::string name = plain_name(key.substr(0, kLongestKey));
  if (parent.whole.empty()) return {name, name};
  if (parent.whole.size() > kLongestKey) return parent;
  return {parent.whole + name, is({parent.bare, parent.bare}, KeyRole::wrapper) ? name : parent.bare + name};
}

KeyPath EntryKeys::column(std::string_view name) const {
  KeyPath path;
  for (const auto part : split(name, ".")) path = below(path, part);
  return path;
}

std::span<const KeyUse> EntryKeys::uses(const KeyPath& path) const {
  auto found = uses_.find(path.whole);
  if (found == uses_.end() && path.bare.size() != path.whole.size()) found = uses_.find(path.bare);
  return found == uses_.end() ? std::span<const KeyUse>() : found->second;
}

bool EntryKeys::is(const KeyPath& path, KeyRole role) const {
  return std::ranges::any_of(uses(path), [&](const KeyUse& use) { return use.role == role; });
}

Level EntryKeys::level(std::string_view value) const {
  const auto found = levels_.find(plain_name(value.substr(0, kLongestKey)));
  return found == levels_.end() ? Level::none : found->second;
}

bool EntryKeys::is_system_stream(std::string_view value) const { return has(system_streams_, plain_name(value)); }

}  // namespace gpuwhy
