// A log as a table, as CloudWatch, Kibana, Grafana and Datadog export it and as a spreadsheet saves it again.
#include "read/date_column.h"
#include "read/exports/containers.h"
#include "read/exports/entry_fields.h"
#include "read/table.h"

namespace gpuwhy {
namespace {

constexpr int kMostTitleLines = 8;
constexpr std::size_t kMostColumns = 1000;

struct CsvCell {
  std::string text;
  std::string_view raw;  ///< In the file, without the quote marks around it.
};

/// Consumes a cell in quote marks, which may hold line feeds. Nothing where the closing mark does not end a cell.
std::optional<CsvCell> take_quoted_cell(std::string_view& rest, char separator) {
  std::string text;
  for (std::size_t from = 1, mark = 0; (mark = rest.find('"', from)) != std::string_view::npos; from = mark + 2) {
    text += rest.substr(from, mark - from);
    const char next = mark + 1 < rest.size() ? rest[mark + 1] : '\n';
    if (next == '"') {
      text += '"';
      continue;
    }
    if (next != separator && next != '\n' && next != '\r') break;
    CsvCell cell{std::move(text), rest.substr(1, mark - 1)};
    rest.remove_prefix(mark + 1);
    return cell;
  }
  return std::nullopt;
}

/// Consumes one row. The last of `columns` cells takes the rest of its line, unless it is in quote marks.
std::vector<CsvCell> take_csv_row(std::string_view& rest, char separator, std::size_t columns) {
  std::vector<CsvCell> cells;
  while (true) {
    if (rest.starts_with(" \"")) rest.remove_prefix(1);
    auto cell = rest.starts_with('"') ? take_quoted_cell(rest, separator) : std::nullopt;
    const bool is_last = cells.size() + 1 == columns;
    if (!cell) {
      const auto ends = [&](char c) { return c == '\n' || (c == separator && !is_last); };
      auto raw = rest.substr(0, static_cast<std::size_t>(std::ranges::find_if(rest, ends) - rest.begin()));
      rest.remove_prefix(raw.size());
      if (raw.ends_with('\r')) raw.remove_suffix(1);
      while (is_last && raw.ends_with(separator)) raw.remove_suffix(1);
      cell = {std::string(raw), raw};
    }
    cells.push_back(std::move(*cell));
    if (is_last || !rest.starts_with(separator)) break;
    rest.remove_prefix(1);
  }
  take_line(rest);
  return cells;
}

struct CsvHeader {
  char separator = ',';
  std::vector<KeyPath> columns;
  bool has_time = false;
};

/// A quick look that nearly every line of a plain log fails.
bool may_be_header(std::string_view line) {
  const auto in_header = [](char c) { return is_alnum(c) || contains("@_.,;|\t\" -/()#", {&c, 1}); };
  const auto start = line.substr(0, 40);
  return line.size() > 2 && line.front() != ' ' && std::ranges::all_of(start, in_header) &&
         std::ranges::none_of(start.substr(0, 4), is_digit);
}

std::optional<CsvHeader> header_in(std::string_view line, const EntryKeys& keys) {
  const auto separator = separator_of(line);
  CsvHeader header{separator.empty() ? ',' : separator.front()};
  EntryFields fields(keys);
  for (const CsvCell& cell : take_csv_row(line, header.separator, kMostColumns)) {
    if (contains(cell.text, "\"") || words(cell.text).size() > 3) return std::nullopt;
    header.columns.push_back(keys.column(cell.text));
    fields.set(header.columns.back(), "x", {});
  }
  if (!fields.is_entry()) return std::nullopt;
  header.has_time = !fields.get(KeyRole::time).empty();
  return header;
}

EntryFields fields_of_row(const std::vector<CsvCell>& cells, const CsvHeader& header, const EntryKeys& keys,
                          const ExportedLog& log) {
  EntryFields fields(keys);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const KeyPath& column = header.columns[i];
    const FilePlace place = log.place_of(cells[i].raw);
    // Grafana puts all the labels in one cell. Kibana writes a dash for a field that an entry lacks.
    if (keys.is(column, KeyRole::wrapper) && !keys.is(column, KeyRole::text))
      fields.set_object(column, cells[i].text, place);
    fields.set(column, cells[i].text == "-" ? "" : std::string_view(cells[i].text), place);
  }
  return fields;
}

/// False where the rows do not bear the header out.
bool read_csv_rows(std::string_view rest, const CsvHeader& header, const EntryKeys& keys, ExportedLog& log) {
  DateColumn dates;
  std::vector<std::size_t> dated;
  std::size_t strays = 0;
  bool has_sentence = false;
  while (!rest.empty()) {
    const auto before = rest;
    const auto cells = take_csv_row(rest, header.separator, header.columns.size());
    const auto row = before.substr(0, before.size() - rest.size());
    if (row.find_first_not_of(" \t,;|\"\r\n") == std::string_view::npos) continue;
    const EntryFields fields = fields_of_row(cells, header, keys, log);
    if (!fields.is_entry() || 2 * cells.size() <= header.columns.size()) {
      ++strays;
      log.add_plain(row);
      continue;
    }
    // Exports that were joined repeat their header.
    if (keys.is(keys.column(fields.get(KeyRole::time)), KeyRole::time)) continue;
    fields.add_to(log);
    dates.add(fields.get(KeyRole::time));
    dated.push_back(log.entries.size() - 1);
    has_sentence = has_sentence || contains(log.text_of(log.entries.back()), " ");
  }
  ColumnTimes times = std::move(dates).finish();
  for (std::size_t i = 0; i < dated.size(); ++i) log.entries[dated[i]].stamp = times.stamps[i];
  log.dated = times.dated;
  log.note(std::move(times.problem), times.incomplete);
  return has_sentence && (header.has_time || dated.size() > 10 * strays);
}

}  // namespace

bool read_csv_export(ExportedLog& log, const Routes& routes) {
  std::optional<EntryKeys> keys;
  std::string_view rest = log.file;
  for (int number = 0; number <= kMostTitleLines && !rest.empty(); ++number) {
    const auto title = log.file.substr(0, log.file.size() - rest.size());
    const auto line = take_line(rest);
    if (!may_be_header(line) || (separator_of(line).empty() && (number > 0 || contains(line, " ")))) continue;
    if (!keys) keys.emplace(routes.catalog);
    if (const auto header = header_in(line, *keys)) {
      log.add_plain(title);
      return read_csv_rows(rest, *header, *keys, log);
    }
  }
  return false;
}

}  // namespace gpuwhy
