// Entries as JSON. An entry is an object with a message that stands at the top or in one of the catalogue's lists.
#include <fmt/core.h>

#include "read/exports/containers.h"
#include "read/exports/entry_fields.h"
#include "read/exports/json_walk.h"

namespace gpuwhy {
namespace {

// A larger log in which so many values come before any entry prints its figures as JSON, and is not searched further.
constexpr int kMostMisses = 4;
constexpr std::size_t kSmallFile = 32 << 10;

class EntryFinder final : public JsonVisitor {
 public:
  EntryFinder(ExportedLog& log, const EntryKeys& keys) : log_(log), keys_(keys) {}

  /// Reads the value at that offset of the file.
  JsonEnd read(std::size_t offset) {
    start_ = offset;
    return walk_json(log_.file.substr(offset), *this);
  }

  void open(std::string_view key, bool is_array) override {
    const bool is_item = levels_.empty() || levels_.back().is_list;
    Nesting level{is_item ? KeyPath() : keys_.below(levels_.back().path, key), is_item, is_array};
    level.is_list = is_array && (is_item || keys_.is(level.path, KeyRole::list));
    if (is_item) items_.push_back({EntryFields(keys_), log_.entries.size()});
    levels_.push_back(std::move(level));
  }

  void value(std::string_view key, std::string_view text, bool is_text, std::size_t end) override {
    if (levels_.empty()) return;
    const FilePlace place{static_cast<std::uint32_t>(start_ + end), FilePlace::Spelling::string};
    Nesting& level = levels_.back();
    Item& item = items_.back();
    if (level.is_item && level.is_array) return take_element(item, text, is_text, place);
    if (level.is_array && !is_text && keys_.is(level.path, KeyRole::message)) {
      // The journal writes a message that is not plain text as an array of bytes.
      level.bytes += static_cast<char>(to_int(text).value_or(' '));
      level.bytes_place = {place.offset, FilePlace::Spelling::made_up};
    } else if (level.is_item && key == "field") {
      item.field = text;
    } else if (level.is_item && key == "value" && !item.field.empty() && items_.size() > 1) {
      // A row of CloudWatch Insights is an array of such pairs.
      items_[items_.size() - 2].fields.set(keys_.column(item.field), text, place);
    } else {
      const KeyPath path = keys_.below(level.path, key);
      item.fields.set(path, text, place, is_text);
      if (level.is_item && is_text && keys_.uses(path).empty()) item.fields.remark(text, place);
    }
  }

  void close() override {
    const Nesting level = std::move(levels_.back());
    levels_.pop_back();
    if (!level.bytes.empty()) items_.back().fields.set(level.path, level.bytes, level.bytes_place);
    if (level.is_item) close_item();
  }

 private:
  struct Nesting {
    KeyPath path;  ///< From the item that it is part of.
    bool is_item = false;
    bool is_array = false;
    bool is_list = false;
    std::string bytes;
    FilePlace bytes_place;
  };
  /// What may be an entry, or hold entries.
  struct Item {
    EntryFields fields;
    std::size_t first_entry = 0;
    std::string field;
    int elements = 0;
  };

  /// One of Loki's values is an array: the nanoseconds as a string, and the line. Prometheus's times are numbers.
  void take_element(Item& item, std::string_view text, bool is_text, FilePlace place) {
    constexpr std::size_t kDigitsOfNanoseconds = 19;
    const int index = item.elements++;
    if (!is_text) return;
    if (items_.size() == 1 && start_ == 0) {
      // The file is an array of lines.
      log_.start_entry();
      log_.append(text, place);
      log_.end_line();
    } else if (index == 0 && text.size() == kDigitsOfNanoseconds && to_integer(text)) {
      item.fields.set(keys_.column("timestamp"), text, place);
    } else if (index == 1 && !item.fields.get(KeyRole::time).empty()) {
      item.fields.set(keys_.column("line"), text, place);
    }
  }

  void close_item() {
    const Item item = std::move(items_.back());
    items_.pop_back();
    if (item.first_entry == log_.entries.size()) {
      if (item.fields.is_entry()) item.fields.add_to(log_);
      return;
    }
    // The labels of a list are those of its entries.
    const std::uint32_t writer = log_.writer_of(item.fields.writer());
    ++lists_;
    for (LogEntry& entry : std::span(log_.entries).subspan(item.first_entry)) {
      if (entry.writer == 0) entry.writer = writer;
      if (entry.list == 0) entry.list = lists_;
    }
  }

  ExportedLog& log_;
  const EntryKeys& keys_;
  std::size_t start_ = 0;
  std::vector<Nesting> levels_;
  std::vector<Item> items_;
  std::uint32_t lists_ = 0;
};

/// Whether the text begins as an object or an array of entries does, and not as "[rank0]" or "{'loss': 1}".
bool opens_json(std::string_view text) {
  if (!text.starts_with('{') && !text.starts_with('[')) return false;
  const auto inside = text.substr(1, 100);
  const auto next = inside.find_first_not_of(" \t\r\n");
  return next != std::string_view::npos && (inside[next] == '"' || (text[0] == '[' && inside[next] == '{'));
}

/// Where a value begins, after the time that a container runtime may have put before it.
struct JsonStart {
  std::size_t line = 0;
  std::size_t value = 0;
  std::optional<Stamp> stamp;
};

/// The first JSON at `from` or at the start of a later line. It begins at the end of the text if there is none.
JsonStart next_json(std::string_view text, std::size_t from) {
  while (from < text.size()) {
    from = std::min(text.size(), text.find_first_not_of(" \t\r\n,", from));
    if (opens_json(text.substr(from))) break;
    auto rest = text.substr(from);
    if (Cursor at(take_line(rest)); is_digit(at.peek()) && at.rest().ends_with('}')) {
      const std::size_t end = from + at.rest().size();
      const auto stamp = take_stamp(at);
      if (!at.eat(" stdout F")) at.eat(" stderr F");
      if (stamp && at.eat(" ") && opens_json(at.rest())) return {from, end - at.rest().size(), stamp};
    }
    from = text.size() - rest.size();
  }
  return {from, from};
}

/// Keeps the text between two values, unless it is only what separates them.
void add_between(ExportedLog& log, std::string_view text) {
  if (text.find_first_not_of(" \t\r\n,[]") == std::string_view::npos) return;
  if (std::string_view rest = text; trim(take_line(rest)).empty()) text = rest;
  log.add_plain(text);
}

}  // namespace

bool read_json_export(ExportedLog& log, const Routes& routes) {
  const std::string_view file = log.file;
  JsonStart start = next_json(file, 0);
  if (start.value == file.size()) return false;
  const EntryKeys keys(routes.catalog);
  EntryFinder finder(log, keys);
  // A value is walked twice where plain text waits before it: once to learn whether it is plain text too.
  ExportedLog trial("");
  EntryFinder trial_finder(trial, keys);
  std::size_t done = 0;
  bool found = false;
  int misses = 0;
  while (start.value < file.size()) {
    const std::size_t at = start.value;
    const auto between = file.substr(done, start.line - done);
    const bool waits = between.find_first_not_of(" \t\r\n,") != std::string_view::npos;
    const std::size_t before = log.entries.size();
    if (waits) (trial = ExportedLog("")).file = file;
    JsonEnd end = waits ? trial_finder.read(at) : finder.read(at);
    const bool has_entries = waits ? !trial.entries.empty() : log.entries.size() > before;
    if (waits && has_entries) {
      add_between(log, between);
      end = finder.read(at);
    }
    if (has_entries && !end.valid && !log.incomplete) {
      const auto line = std::ranges::count(file.substr(0, at + end.offset), '\n') + 1;
      log.note(fmt::format("its JSON is cut off or damaged at line {}", line));
    }
    found = found || has_entries;
    if (!found && ++misses > kMostMisses && file.size() > kSmallFile) break;
    if (has_entries) done = at + end.offset;
    if (has_entries && start.stamp) log.entries.back().stamp = start.stamp;
    start = next_json(file, at + std::max<std::size_t>(end.offset, 1));
  }
  if (found) add_between(log, file.substr(done));
  return found;
}

}  // namespace gpuwhy
