#pragma once

#include "model/evidence.h"

// What gpuwhy itself saw, as one line of JSON for each thing. docs/bundles.md describes the kinds.
namespace gpuwhy {

/// The version of the records that this program writes, and the latest that it reads.
inline constexpr int kRecordVersion = 1;
inline constexpr std::string_view kRecordStart = R"({"gpuwhy":)";

/// A record's key. A GPU's readings are kept under the names of their fields, and an event's under its captures'.
struct RecordKey {
  template <std::convertible_to<std::string_view> Text>
  RecordKey(const Text& key) : text(key) {}
  RecordKey(Field field) : text(name_of(field)) {}
  RecordKey(Capture capture) : text(name_of(capture)) {}

  std::string_view text;
};

struct Record {
  std::string kind;
  TextPairs fields;
  int version = kRecordVersion;

  /// An empty text, like a missing number, sets nothing.
  Record& set(RecordKey name, std::string_view value);
  Record& set(RecordKey name, double value);
  template <class Number>
  Record& set(RecordKey name, const std::optional<Number>& value) {
    return value ? set(name, static_cast<double>(*value)) : *this;
  }
  /// Takes the other's fields in place of its own of the same names.
  Record& update(const Record& other);

  [[nodiscard]] std::string text(RecordKey name) const { return std::string(lookup(fields, name.text)); }
  [[nodiscard]] std::optional<double> number(RecordKey name) const;
  [[nodiscard]] std::optional<int> whole(RecordKey name) const { return to_int(lookup(fields, name.text)); }
  [[nodiscard]] bool flag(RecordKey name) const { return number(name) > 0; }
};
using Records = std::vector<Record>;

/// With its line feed.
std::string to_line(const Record& record);
std::string to_lines(const Records& records);
/// Nothing for a line that is not a whole, flat record.
std::optional<Record> parse_record(std::string_view line);

/// Those of the lines that are records.
Records parse_records(std::string_view lines);

/// The first record of a file of them: whose they are, and the zone of that node's clock in minutes.
Record node_record(const std::string& node, std::int16_t zone);
Record record_of(const Series& series);
/// The points of a record that record_of made.
Points points_of(const Record& series);

}  // namespace gpuwhy
