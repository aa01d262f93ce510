#pragma once

#include "read/exports/entry_keys.h"
#include "read/exports/exported_log.h"

namespace gpuwhy {

/// The values of one JSON object or CSV row, by what they mean.
class EntryFields {
 public:
  explicit EntryFields(const EntryKeys& keys) : keys_(&keys) {}

  /// `is_text` is false for a number, which is never a message.
  void set(const KeyPath& path, std::string_view value, FilePlace place, bool is_text = true);
  /// Keeps a sentence under a key that has no role, so that an error in it is not lost.
  void remark(std::string_view value, FilePlace place);
  /// Takes the values of the JSON object that this text is, if it is one. `place` is that of the text.
  bool set_object(const KeyPath& path, std::string_view json, FilePlace place);

  [[nodiscard]] std::string_view get(KeyRole role) const { return values_[static_cast<std::size_t>(role)].text; }
  [[nodiscard]] bool is_entry() const { return message() != nullptr && !has_role(KeyRole::foreign); }
  [[nodiscard]] LogWriter writer() const;
  /// Adds the entry. A message that is itself a logger's JSON is unwrapped.
  void add_to(ExportedLog& log) const;

 private:
  struct Value {
    std::string text;
    FilePlace place;
    std::optional<std::size_t> rank;
  };

  [[nodiscard]] bool has_role(KeyRole role) const { return values_[static_cast<std::size_t>(role)].rank.has_value(); }
  [[nodiscard]] const Value* message() const;
  [[nodiscard]] std::optional<EntryFields> unwrapped() const;
  void add_text_to(ExportedLog& log, const Value& said) const;

  const EntryKeys* keys_;
  std::array<Value, kKeyRoles.size()> values_;
  std::vector<Value> remarks_;
  std::vector<Value> figures_;
  std::vector<Value> traceback_;
};

}  // namespace gpuwhy
