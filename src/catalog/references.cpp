#include "catalog/references.h"
#include <fmt/core.h>
#include <yaml-cpp/yaml.h>
#include <functional>
#include "model/waste.h"

namespace gpuwhy {
namespace {

/// What a name may be the name of.
struct Sort {
  std::string_view name;
  std::function<bool(const std::string&)> has;
};

/// A lone value stands for a list of one.
std::vector<YAML::Node> items_of(const YAML::Node& node) {
  if (!node.IsDefined() || node.IsNull()) return {};
  if (!node.IsSequence()) return {node};
  return {node.begin(), node.end()};
}

}  // namespace

Names unknown_names(const CatalogFile& file, const Catalog& catalog) {
  using Text = const std::string&;
  const Sort signature{"signature", [&](Text id) { return catalog.find(id) != nullptr; }};
  const Sort kind{"kind of line", [&](Text name) {
                    return std::ranges::count(catalog.signatures, KindName(name), &Signature::kind) > 0;
                  }};
  const Sort cause{"cause", [&](Text name) { return catalog.causes.contains(CauseName(name)); }};
  const Sort loss{"cause", [&](Text name) { return catalog.causes.contains(CauseName(name)) || name == kNodeDrained; }};
  const Sort field{"field", [&](Text name) { return catalog.has_field(FieldName(name)); }};

  const YAML::Node root = YAML::Load(file.text);
  Names mistakes;
  const auto check = [&](const YAML::Node& names, const Sort& sort) {
    for (const YAML::Node& name : items_of(names)) {
      if (name.IsScalar() && !name.Scalar().empty() && !sort.has(name.Scalar()))
        mistakes.push_back(
            fmt::format("{}:{}: unknown {} '{}'", file.name, name.Mark().line + 1, sort.name, name.Scalar()));
    }
  };
  const auto check_key = [&](const char* section, const char* key, const Sort& sort) {
    for (const YAML::Node& entry : items_of(root[section])) check(entry[key], sort);
  };
  for (const char* section : {"defaults", "signatures"}) {
    check_key(section, "clears", signature);
    check_key(section, "excuses", signature);
    check_key(section, "follows", kind);
  }
  for (const char* section : {"checks", "rma_criteria"}) {
    check_key(section, "cause", cause);
    check_key(section, "fields", field);
  }
  check_key("gpu_fields", "needs", field);
  for (const auto& group : root["groups"]) check(group.second, cause);
  for (const auto& remedy : root["remedies"]) check(remedy.first, loss);
  return mistakes;
}

}  // namespace gpuwhy
