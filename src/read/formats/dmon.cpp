// nvidia-smi dmon and dcgmi dmon: a header, and then a row for each GPU, again and again.
#include <fmt/core.h>

#include "read/format.h"

namespace gpuwhy {
namespace {

using Cells = std::vector<std::string_view>;

class Dmon final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    if (line.command || line.system) columns_.clear();
    if (read_command(line.message) || line.command) return Block::closed;
    // The clock in a row is one of its cells, but it looks like a log's prefix.
    Cells cells = words(line.stamp ? line.message : line.text);
    if (line.message.starts_with('#')) return take_header(words(line.message.substr(1))) ? Block::open : close();
    if (columns_.empty()) return Block::closed;
    if (cells.empty() || lower(cells[0]) == "id") return Block::open;
    // A row is numbers, so it need not be claimed, and a sentence that passes for a damaged row is not hidden.
    return take_row(cells, line) ? Block::open : close();
  }

 private:
  Block close() {
    columns_.clear();
    return Block::closed;
  }

  /// The rows have no clock unless it was asked for. Their delay is a second, or is on the command line.
  bool read_command(std::string_view text) {
    const bool of_dcgm = contains(text, "dcgmi dmon");
    if (!of_dcgm && !contains(text, "smi dmon")) return false;
    Cursor at(text);
    const bool given = at.until(" -d", text.size()) || at.until(" --delay", text.size());
    at.take_while([](char c) { return c == ' ' || c == '='; });
    const double delay = given ? at.digits().value_or(0) / (of_dcgm ? 1000.0 : 1.0) : 0;
    delay_ = delay > 0 ? delay : 1;
    return true;
  }

  bool take_header(Cells names) {
    const auto first = std::ranges::find_if(names, [](std::string_view name) {
      return lower(name) == "gpu" || lower(name) == "entity" || lower(name) == "gpu/entity";
    });
    if (first == names.end()) return !columns_.empty();  // The row of units.
    if (first - names.begin() > 2 || has(names, "pid")) return false;
    of_dcgm_ = lower(*first) != "gpu";
    clock_cells_ = static_cast<std::size_t>(first - names.begin());
    columns_.clear();
    for (auto name = first + 1; name != names.end(); ++name) columns_.push_back(gpus.field(Cells{"dmon", *name}));
    return std::ranges::any_of(columns_, [](const GpuField* field) { return field != nullptr; });
  }

  /// Consumes "20260304 03:12:41" or "03:12:41".
  std::optional<double> take_clock(Cells& cells) {
    const std::string day(clock_cells_ == 2 ? cells[0] : "19700101");
    if (day.size() != 8) return std::nullopt;
    const auto stamp = parse_stamp(
        fmt::format("{}-{}-{} {}", day.substr(0, 4), day.substr(4, 2), day.substr(6), cells[clock_cells_ - 1]));
    if (!stamp) return std::nullopt;
    cells.erase(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(clock_cells_));
    if (clock_cells_ == 1 && stamp->seconds + days_ + kHour < clock_) days_ += kDay;
    return clock_ = stamp->seconds + days_;
  }

  bool take_row(Cells& cells, const Line& line) {
    const std::size_t needed = columns_.size() + (of_dcgm_ ? 2 : 1);
    const auto time = clock_cells_ > 0 && cells.size() == needed + clock_cells_ ? take_clock(cells) : std::nullopt;
    if (of_dcgm_ && !cells.empty() && (cells[0] == "GPU-I" || cells[0] == "GPU-CI")) return true;
    const auto index = cells.size() == needed ? to_int(cells[of_dcgm_ ? 1 : 0]) : std::nullopt;
    const std::size_t first = of_dcgm_ ? 1 : 0;
    if (!index && cells.size() > std::max(first, needed / 2) && leading_number(cells[first])) {
      // The last row of a log is often cut off.
      if (++damaged_ == 2)
        recorder.problem(fmt::format("line {} has {} cells under {} columns", line.number, cells.size(), needed));
      return true;
    }
    if (!index) return false;
    if (*index <= last_index_) elapsed_ += delay_;
    last_index_ = *index;

    Observation where = recorder.observe(line, About::node);
    where.subject.gpu = index;
    if (time && is_dated(*time)) where.when = When::at(Stamp{*time});
    gpus.begin(where, of_dcgm_ ? "dcgmi_dmon" : "nvidia_smi_dmon", time.value_or(elapsed_));
    for (std::size_t i = 0; i < columns_.size(); ++i)
      gpus.set(columns_[i], cells[needed - columns_.size() + i], where.source);
    gpus.end();
    return true;
  }

  std::vector<const GpuField*> columns_;
  bool of_dcgm_ = false;
  std::size_t clock_cells_ = 0;
  double clock_ = 0;
  double days_ = 0;
  double delay_ = 1;
  double elapsed_ = 0;
  int last_index_ = -1;
  int damaged_ = 0;
};

}  // namespace

FormatEntry dmon_format() {
  return {make_format<Dmon>, {" dmon", "# gpu ", "#Entity", "# Entity", "#Date ", "#Time "}, true};
}

}  // namespace gpuwhy
