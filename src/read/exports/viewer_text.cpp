// Text in which a viewer put each entry's time before it: logcli's "TIME {pod="a"} line", and Grafana's download, which
// has a tab after the time.
#include "read/date_column.h"
#include "read/exports/containers.h"
#include "read/exports/entry_fields.h"

namespace gpuwhy {
namespace {

constexpr int kMostHeadingLines = 8;

struct ViewerRow {
  std::string_view time;
  std::string_view labels;
  std::string_view rest;  ///< After the blank or tab that follows them.
};

bool is_a_time(std::string_view text) {
  Cursor at(text);
  return take_stamp(at) ? at.done() : parse_time_value(text).has_value();
}

std::optional<ViewerRow> viewer_row(std::string_view line) {
  constexpr std::size_t kLongestTime = 40;
  if (line.empty() || !is_digit(line.front())) return std::nullopt;
  Cursor at(line);
  if (const auto time = at.until("\t", kLongestTime); time && is_a_time(*time)) {
    // Grafana writes the milliseconds since 1970, and then the date.
    if (Cursor date = at; to_integer(*time) && parse_stamp(date.until("\t", kLongestTime).value_or(""))) at = date;
    return ViewerRow{*time, "", at.rest()};
  }
  const auto time = at.until(" {", kLongestTime);
  if (!time || contains(*time, " ") || !is_a_time(*time)) return std::nullopt;
  const auto labels = at.eat("}") ? "" : at.until("\"}", line.size());
  if (!labels || (!labels->empty() && !contains(*labels, "=\""))) return std::nullopt;
  at.eat(" ");
  return ViewerRow{*time, labels->empty() ? "," : *labels, at.rest()};
}

/// Whether it has such rows, and is no table, whose rows all have more tabs. `column` is set to where logcli aligns the
/// messages.
bool has_viewer_rows(std::string_view text, std::size_t& column) {
  std::size_t rows = 0;
  std::size_t tables = 0;
  for (int number = 0; !text.empty() && (rows + tables > 0 || number < kMostHeadingLines); ++number) {
    const auto line = take_line(text);
    const auto row = viewer_row(line);
    if (!row) continue;
    ++(row->labels.empty() && contains(trim(row->rest), "\t") ? tables : rows);
    if (!row->labels.empty()) column = std::max(column, line.size() - row->rest.size());
  }
  return 4 * rows > tables;
}

}  // namespace

bool read_viewer_text(ExportedLog& log, const Routes& routes) {
  std::size_t column = 0;
  if (!has_viewer_rows(log.file, column)) return false;
  const EntryKeys keys(routes.catalog);
  const KeyPath labels = keys.column("labels");
  const KeyPath time = keys.column("timestamp");
  const KeyPath message = keys.column("line");
  for (std::string_view rest = log.file; !rest.empty();) {
    const auto before = rest;
    const auto line = take_line(rest);
    auto row = viewer_row(line);
    if (!row) {
      log.add_plain(before.substr(0, before.size() - rest.size()));
      continue;
    }
    const std::size_t padding = column - std::min(column, line.size() - row->rest.size());
    if (row->rest.find_first_not_of(' ') >= padding) row->rest.remove_prefix(std::min(padding, row->rest.size()));
    EntryFields fields(keys);
    for (const auto label : split(row->labels, "\",")) {
      if (const auto parts = split(label, "=\""); parts.size() == 2)
        fields.set(keys.below(labels, parts[0]), parts[1], {});
    }
    fields.set(time, row->time, {});
    fields.set(message, row->rest, log.place_of(row->rest));
    fields.add_to(log);
  }
  return true;
}

}  // namespace gpuwhy
