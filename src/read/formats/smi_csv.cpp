// nvidia-smi --query-... --format=csv. The columns come from the header, the command line, or the look of the values.
#include <fmt/core.h>

#include <array>

#include "read/format.h"
#include "read/held_rows.h"
#include "read/table.h"

namespace gpuwhy {
namespace {

using Cells = std::vector<std::string_view>;
constexpr std::string_view kFormat = "nvidia_smi_csv";
constexpr int kMostStrays = 4;

/// The field that a value can only be, or nothing.
FieldName field_by_look(std::string_view cell) {
  if (cell.starts_with("GPU-")) return Field::uuid;
  if (cell.size() >= 12 && cell.ends_with(".0") && !normal_pci(cell).empty()) return Field::pci;
  if (cell.size() == 18 && cell.starts_with("0x0000")) return Field::clock_reasons;
  const bool may_be_model = std::ranges::any_of(cell, is_digit) || contains(cell, "TITAN");
  if ((cell.starts_with("NVIDIA ") || cell.starts_with("Tesla ")) && may_be_model && !contains(cell, ". ") &&
      !contains(cell, ":"))
    return Field::model;
  return parse_stamp(cell) ? Field::time : FieldName();
}

/// Whether a cell reads as part of a log's sentence. nvidia-smi puts its own remarks in brackets.
bool is_prose(std::string_view cell) {
  if (cell.starts_with('[') && cell.ends_with(']')) return false;
  if (contains(cell, ": ") || contains(cell, "=")) return true;
  const auto is_word = [](std::string_view word) { return is_letter(word.front()); };
  return contains(cell, " ") && std::ranges::count_if(words(cell), is_word) > 2 && field_by_look(cell).empty();
}

/// A value that needs no header to be told from a log's words: a number, a state such as "Not Active", or a path.
bool is_bare_value(std::string_view cell) {
  if (!field_by_look(cell).empty()) return true;
  if (is_prose(cell)) return false;
  return !contains(cell, " ") || !is_letter(cell.front()) || cell.starts_with("Not ");
}

class SmiCsv final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    if (Cursor at(line.message);
        at.until("--query-", 200) && at.take_while([](char c) { return is_letter(c) || c == '-'; }).size() > 2) {
      at.take(1);
      return take_header(split(at.take_while([](char c) { return !is_blank(c); }), ","), 1) ? Block::open : close();
    }
    if (line.command || line.system) return close();
    if (is_empty_row(line.message)) return columns_.empty() ? Block::closed : Block::open;
    const bool has_rows = !columns_.empty() && !separator_.empty() && contains(line.message, separator_);
    const auto separator = has_rows ? separator_ : separator_of(line.message);
    if (separator.empty() && columns_.size() != 1 && !contains(line.message, ".")) return pass_stray();
    Cells cells = split_cells(line.message, separator);
    const bool is_header = take_header(cells, std::min<std::size_t>(cells.size(), 2));
    const Block block = is_header ? Block::claimed : take_row(cells, line);
    if (block == Block::closed) return pass_stray();
    separator_ = separator;
    strays_ = 0;
    return block;
  }

  void cut_off() override { release_rows(); }

 private:
  Block close() {
    release_rows();
    columns_.clear();
    strays_ = 0;
    return Block::closed;
  }

  /// nvidia-smi's errors may stand between its rows.
  Block pass_stray() { return columns_.size() > 2 && ++strays_ < kMostStrays ? Block::open : close(); }

  bool take_header(const Cells& cells, std::size_t fewest_known) {
    const auto is_name = [](std::string_view cell) {
      return cell.empty() || (is_letter(cell.front()) && cell.size() < 100);
    };
    const auto is_nvidias = [](std::string_view cell) {
      return contains(cell, ".") || contains(lower(cell), "uuid") || contains(lower(cell), "gpu_");
    };
    if (!std::ranges::all_of(cells, is_name) || std::ranges::none_of(cells, is_nvidias)) return false;
    std::vector<const GpuField*> columns;
    for (const auto cell : cells) columns.push_back(gpus.field(cell));
    const auto known = std::ranges::count_if(columns, [](const GpuField* field) { return field != nullptr; });
    if (static_cast<std::size_t>(known) < fewest_known) return false;
    release_rows();
    columns_ = std::move(columns);
    needed_ = columns_.size();
    while (columns_[needed_ - 1] == nullptr) --needed_;
    // A list of processes may well be empty. A query of GPUs with no rows says nothing.
    if (has(columns_, gpus.field(Field::pid))) recorder.saw(kFormat);
    return true;
  }

  bool guess_columns(const Cells& cells) {
    const bool names_gpu = std::ranges::any_of(cells, [](std::string_view cell) {
      return has(std::array{Field::uuid, Field::pci, Field::clock_reasons, Field::model}, field_by_look(cell));
    });
    if (cells.size() < 2 || cells.front().empty() || !names_gpu || !std::ranges::all_of(cells, is_bare_value))
      return false;
    bool all_known = true;
    for (const auto cell : cells) {
      const auto name = field_by_look(cell);
      columns_.push_back(name.empty() ? nullptr : gpus.field(name));
      all_known = all_known && !name.empty();
    }
    if (!all_known) recorder.problem("has CSV rows with no header: add it, or the nvidia-smi command line above them");
    needed_ = columns_.size();
    return true;
  }

  /// The cells of a line that is claimed are all understood, or are under columns that gpuwhy does not use.
  Block take_row(Cells& cells, const Line& line) {
    if (columns_.empty() && (line.level != Level::none || line.rank || !guess_columns(cells))) return Block::closed;
    while (cells.size() > columns_.size() && cells.back().empty()) cells.pop_back();
    const auto sentences = static_cast<std::size_t>(std::ranges::count_if(cells, is_prose));
    if (2 * sentences >= cells.size()) return Block::closed;
    if (cells.size() < needed_ || cells.size() > columns_.size()) {
      if (cells.size() <= 2 || 2 * cells.size() <= columns_.size()) return Block::closed;
      recorder.problem(
          fmt::format("line {} has {} cells under {} columns", line.number, cells.size(), columns_.size()));
      return Block::open;
    }
    if (columns_.size() == 1 && cells[0].size() > 40) return Block::closed;
    const auto time = cell_under(cells, Field::time);
    if (held_.empty() && !HeldRows::was_rewritten(time)) {
      record_row(cells, recorder.observe(line, About::node), nullptr);
    } else {
      hold(cells, line, time);
    }
    const bool is_number = !cells[0].empty() && is_digit(cells[0].front());
    return sentences > 0 || (columns_.size() == 1 && !is_number) ? Block::open : Block::claimed;
  }

  [[nodiscard]] std::string_view cell_under(const Cells& cells, Field name) const {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (columns_[i] != nullptr && columns_[i]->name == name) return cells[i];
    }
    return "";
  }

  void record_row(const Cells& cells, Observation where, const HeldRows::Row* held) {
    const auto time = held != nullptr ? held->time : std::nullopt;
    if (held != nullptr) where.when = When::at(time && held->dated ? std::optional(Stamp{*time}) : std::nullopt);
    gpus.begin(where, kFormat, time);
    for (std::size_t i = 0; i < std::min(cells.size(), columns_.size()); ++i) {
      if (held == nullptr || columns_[i] == nullptr || columns_[i]->name != Field::time)
        gpus.set(columns_[i], cells[i], where.source);
    }
    gpus.end();
  }

  void hold(const Cells& cells, const Line& line, std::string_view time) {
    if (held_.size() == kMostHeldRows) return recorder.overflow(kMostHeldRows, "rows with a spreadsheet's dates");
    if (held_.empty()) held_from_ = recorder.observe(line, About::node);
    HeldRows::Row row{line.number, std::string(line.message)};
    for (const Field name : {Field::host, Field::index, Field::pci, Field::uuid}) row.gpu += cell_under(cells, name);
    held_.add(std::move(row), time);
  }

  void release_rows() {
    if (held_.empty()) return;
    for (const HeldRows::Row& row : held_.release(recorder)) {
      held_from_.source =
          recorder.observe({.number = row.line, .text = row.text, .message = row.text}, About::node).source;
      record_row(split_cells(row.text, separator_), held_from_, &row);
    }
  }

  std::vector<const GpuField*> columns_;
  std::size_t needed_ = 0;  ///< Cells up to the last known column.
  std::string_view separator_;
  int strays_ = 0;
  HeldRows held_;
  Observation held_from_;
};

}  // namespace

FormatEntry smi_csv_format() {
  return {make_format<SmiCsv>,
          {"--query-", "pci.bus_id", "gpu_uuid", "gpu_bus_id", "utilization.gpu", "temperature.gpu", "ecc.errors.",
           "memory.used", "power.draw", "pcie.link.", "remapped_rows.", "retired_pages.", "mig.mode.", "_reasons.",
           "used_gpu_memory", "fabric.state"},
          true};
}

}  // namespace gpuwhy
