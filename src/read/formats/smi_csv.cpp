// nvidia-smi --query-... --format=csv. The columns come from the header, the command line, or the look of the values.
#include <fmt/core.h>

#include <array>

#include "read/format.h"
#include "read/table.h"

namespace gpuwhy {
namespace {

using Cells = std::vector<std::string_view>;
constexpr std::string_view kFormat = "nvidia_smi_csv";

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
    if (separator.empty() && columns_.size() != 1 && !contains(line.message, ".")) return close();
    Cells cells = split_cells(line.message, separator);
    if (!take_header(cells, std::min<std::size_t>(cells.size(), 2)) && !take_row(cells, line)) return close();
    separator_ = separator;
    return Block::claimed;
  }

 private:
  Block close() {
    columns_.clear();
    return Block::closed;
  }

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
    if (cells.size() < 2 || cells.front().empty() || !names_gpu) return false;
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

  bool take_row(Cells& cells, const Line& line) {
    if (columns_.empty() && !guess_columns(cells)) return false;
    while (cells.size() > columns_.size() && cells.back().empty()) cells.pop_back();
    if (cells.size() < needed_ || cells.size() > columns_.size()) {
      if (cells.size() > 2 && 2 * cells.size() > columns_.size()) {
        recorder.problem(
            fmt::format("line {} has {} cells under {} columns", line.number, cells.size(), columns_.size()));
        return true;
      }
      return false;
    }
    if (columns_.size() == 1 && (cells[0].size() > 40 || contains(cells[0], ": "))) return false;
    const Observation where = recorder.observe(line, About::node);
    gpus.begin(where, kFormat);
    for (std::size_t i = 0; i < cells.size(); ++i) gpus.set(columns_[i], cells[i], where.source);
    gpus.end();
    return true;
  }

  std::vector<const GpuField*> columns_;
  std::size_t needed_ = 0;  ///< Cells up to the last known column.
  std::string_view separator_;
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
