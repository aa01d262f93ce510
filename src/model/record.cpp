#include "model/record.h"

#include <fmt/format.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <charconv>
#include <cmath>

namespace gpuwhy {
namespace {

constexpr std::size_t kMostFields = 256;

/// Whether JSON gives the very same text back if it is written as a number. A serial number may start with a zero.
bool is_plain_number(std::string_view text) {
  Cursor at(text);
  const auto whole = at.take_while(is_digit);
  if (whole.empty() || whole.size() > 15 || (whole.size() > 1 && whole.front() == '0')) return false;
  return (!at.eat(".") || !at.take_while(is_digit).empty()) && at.done();
}

std::optional<double> number_in(std::string_view text) {
  constexpr double kLargest = 1e30;
  double value = 0;
  const bool whole = !text.empty() && std::from_chars(text.begin(), text.end(), value).ptr == text.end();
  return whole && std::abs(value) < kLargest ? std::optional(value) : std::nullopt;
}

std::string rounded(double value) {
  constexpr double kExact = 9e15;
  if (std::abs(value) < kExact && value == std::floor(value))
    return fmt::format_int(static_cast<std::int64_t>(value)).str();
  return fmt::format("{}", std::round(value * 1e6) / 1e6);
}

/// to_line writes a kind and a name as they are, and a database may refuse what is not UTF-8.
std::string name_in(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }) ? std::string(text) : printable(text);
}

struct FlatObject : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, FlatObject> {
  static bool Default() { return false; }
  bool StartObject() { return !std::exchange(opened, true); }
  static bool EndObject(rapidjson::SizeType /*count*/) { return true; }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    key = name_in({text, size});
    return record.fields.size() < kMostFields;
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    if (key == "gpuwhy") {
      record.version = to_int({text, size}).value_or(0);
    } else if (key == "record") {
      record.kind = name_in({text, size});
    } else {
      record.fields.emplace_back(key, std::string(text, size));
    }
    return true;
  }

  Record record;
  std::string key;
  bool opened = false;
};

}  // namespace

Record& Record::set(RecordKey name, std::string_view value) {
  if (value.empty()) return *this;
  const auto known = std::ranges::find(fields, name.text, &TextPairs::value_type::first);
  (known != fields.end() ? *known : fields.emplace_back(name.text, "")).second = value;
  return *this;
}

Record& Record::set(RecordKey name, double value) { return std::isfinite(value) ? set(name, rounded(value)) : *this; }

Record& Record::update(const Record& other) {
  for (const auto& [name, value] : other.fields) set(name, value);
  return *this;
}

std::optional<double> Record::number(RecordKey name) const { return number_in(lookup(fields, name.text)); }

std::string to_line(const Record& record) {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer writer(buffer);
  writer.StartObject();
  writer.Key("gpuwhy");
  writer.Int(record.version);
  writer.Key("record");
  writer.String(record.kind.c_str());
  for (const auto& [name, value] : record.fields) {
    writer.Key(name.c_str());
    if (is_plain_number(value)) {
      writer.RawValue(value.data(), value.size(), rapidjson::kNumberType);
    } else {
      writer.String(printable(value).c_str());
    }
  }
  writer.EndObject();
  return std::string(buffer.GetString(), buffer.GetSize()) + '\n';
}

std::string to_lines(const Records& records) {
  std::string text;
  for (const Record& record : records) text += to_line(record);
  return text;
}

std::optional<Record> parse_record(std::string_view line) {
  FlatObject object;
  rapidjson::MemoryStream stream(line.data(), line.size());
  const bool whole = line.starts_with(kRecordStart) &&
                     rapidjson::Reader().Parse<rapidjson::kParseNumbersAsStringsFlag>(stream, object);
  return whole && object.record.version > 0 ? std::optional(std::move(object.record)) : std::nullopt;
}

Records parse_records(std::string_view lines) {
  Records records;
  for (const auto line : split(lines, "\n")) {
    if (auto record = parse_record(line)) records.push_back(std::move(*record));
  }
  return records;
}

Record node_record(const std::string& node, std::int16_t zone) {
  return Record{"node"}.set("node", node).set("zone", zone);
}

Record record_of(const Series& series) {
  const Subject& subject = series.subject;
  const double start = series.points.empty() ? 0 : series.points.front().time;
  std::string points;
  for (const Point& point : series.points)
    fmt::format_to(std::back_inserter(points), "{:.6g}:{} ", point.time - start, rounded(point.value));
  Record record{"series"};
  record.set("time", start).set("field", series.field).set("device", series.device).set("index", subject.gpu);
  record.set("pci", subject.pci).set("uuid", subject.uuid).set("model", series.model).set("job", subject.job);
  record.set("pod", series.holder.pod).set("namespace", series.holder.space);
  return record.set("points", trim(points));
}

Points points_of(const Record& series) {
  constexpr double kLatest = 1e10;
  const double start = series.number("time").value_or(0);
  Points points;
  Thinner thinner;
  for (const auto word : words(lookup(series.fields, "points"))) {
    const auto colon = word.find(':');
    const double time = start + number_in(word.substr(0, colon)).value_or(-kLatest);
    const auto value = colon == std::string_view::npos ? std::nullopt : number_in(word.substr(colon + 1));
    if (value && time >= 0 && time < kLatest) thinner.add(points, {time, *value});
  }
  put_in_order(points);
  return points;
}

}  // namespace gpuwhy
