#pragma once

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <functional>
#include <set>
#include <type_traits>

#include "catalog/load.h"

namespace gpuwhy {

/// One YAML mapping, read strictly: a wrong type, value or key is a CatalogError that names its line.
class Entry {
 public:
  Entry(const YAML::Node& node, std::string file) : node_(node), file_(std::move(file)) {
    if (!node_.IsMap()) fail(node_, "expected a mapping of keys to values");
  }

  /// A whole file, which must be of this version.
  static Entry open(const CatalogFile& file, int version) {
    try {
      Entry entry(YAML::Load(file.text), file.name);
      if (entry.require<int>("version") != version)
        entry.fail_at("version", fmt::format("this gpuwhy reads version {}", version));
      entry.ignore("shared");  // A place for YAML anchors.
      return entry;
    } catch (const YAML::Exception& error) {
      throw CatalogError(fmt::format("{}:{}: {}", file.name, error.mark.line + 1, error.msg));
    }
  }

  [[noreturn]] void fail(const YAML::Node& at, std::string_view message) const {
    throw CatalogError(fmt::format("{}:{}: {}", file_, std::max(at.Mark().line, 0) + 1, message));
  }
  /// Fails at the line of `key`, or of the entry if it has no such key.
  [[noreturn]] void fail_at(const std::string& key, std::string_view message) const {
    fail(given(key) ? node_[key] : node_, message);
  }
  [[nodiscard]] bool given(const std::string& key) const { return node_[key].IsDefined(); }

  /// Leaves `value` alone where the key is missing.
  template <class Value>
  void read(const std::string& key, Value& value) {
    asked_.insert(key);
    if (given(key)) convert(node_[key], value);
  }

  template <class Value>
  Value require(const std::string& key) {
    if (!given(key)) fail(node_, fmt::format("'{}' is missing", key));
    Value value{};
    read(key, value);
    return value;
  }

  /// Visits each mapping of the list under `key`, and refuses the keys that the visit did not ask for.
  void each(const std::string& key, const std::function<void(Entry&)>& visit) {
    asked_.insert(key);
    if (!given(key)) return;
    if (!node_[key].IsSequence()) fail_at(key, fmt::format("'{}' must be a list", key));
    for (const auto& item : node_[key]) {
      Entry entry(item, file_);
      visit(entry);
      entry.refuse_other_keys();
    }
  }

  void within(const std::string& key, const std::function<void(Entry&)>& visit) {
    asked_.insert(key);
    if (!given(key) || node_[key].IsNull()) return;  // All its keys may be commented out.
    Entry entry(node_[key], file_);
    visit(entry);
    entry.refuse_other_keys();
  }

  void ignore(const std::string& key) { asked_.insert(key); }

  void refuse_other_keys() const {
    std::set<std::string> seen;
    for (const auto& pair : node_) {
      const std::string& key = pair.first.Scalar();
      if (!asked_.contains(key)) {
        fail(pair.first, fmt::format("unknown key '{}'; expected one of: {}", key, fmt::join(asked_, ", ")));
      }
      if (!seen.insert(key).second) fail(pair.first, fmt::format("'{}' is given twice", key));
    }
  }

 private:
  template <class Value>
  void convert(const YAML::Node& node, Value& value) const {
    if constexpr (std::is_enum_v<Value>) {
      const auto found = parse_name<Value>(node.Scalar());
      if (!found) fail(node, fmt::format("'{}' is not one of: {}", node.Scalar(), fmt::join(names(value), ", ")));
      value = *found;
    } else if (!YAML::convert<Value>::decode(node, value)) {
      const char* number = std::is_same_v<Value, bool> ? "expected true or false" : "expected a number";
      fail(node, std::is_arithmetic_v<Value> ? number : "expected text");
    }
  }

  template <class Enum>
  void convert(const YAML::Node& node, Name<Enum>& name) const {
    std::string text;
    convert(node, text);
    name = Name<Enum>(text);
  }

  void convert(const YAML::Node& node, Pattern& pattern) const {
    std::string source;
    convert(node, source);
    pattern = Pattern(source);
    if (const auto error = pattern.error(); !error.empty()) fail(node, "bad pattern: " + error);
  }

  template <class Value>
  void convert(const YAML::Node& node, std::optional<Value>& value) const {
    convert(node, value.emplace());
  }

  /// A lone value stands for a list of one.
  template <class Value>
  void convert(const YAML::Node& node, std::vector<Value>& values) const {
    values.clear();
    if (!node.IsSequence()) return convert(node, values.emplace_back());
    for (const YAML::Node& item : node) convert(item, values.emplace_back());
  }

  template <class Key, class Value, class Less>
  void convert(const YAML::Node& node, std::map<Key, Value, Less>& values) const {
    if (!node.IsMap()) fail(node, "expected a mapping of keys to values");
    for (const auto& pair : node) {
      Key key{};
      convert(pair.first, key);
      convert(pair.second, values[key]);
    }
  }

  const YAML::Node node_;
  std::string file_;
  std::set<std::string> asked_;
};

}  // namespace gpuwhy
