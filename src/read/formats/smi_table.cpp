// The table that a bare nvidia-smi prints.
#include "read/format.h"

namespace gpuwhy {
namespace {

class SmiTable final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    if (!line.message.starts_with('|') && !line.message.starts_with("+-")) {
      gpus.end();
      return line.message.empty() && ++blank_lines_ < 3 ? Block::open : Block::closed;
    }
    blank_lines_ = 0;
    const auto cells = split(line.message, "|");
    const Observation where = recorder.observe(line, About::node);
    if (contains(line.message, "Processes:")) recorder.saw("nvidia_smi");
    if (contains(line.message, "NVIDIA-SMI")) {
      recorder.saw("nvidia_smi");
      stamp_ = recorder.stamp_above(line);
      listed_.clear();
    } else if (cells.size() == 5) {
      read_gpu_row(words(cells[1]), words(cells[2]), words(cells[3]), where);
    } else {
      gpus.end();
      if (cells.size() == 3) read_process_row(cells[1], where);
    }
    return Block::open;
  }

 private:
  using Words = std::vector<std::string_view>;

  void begin(Observation where, std::string_view pci) {
    where.when = When::at(stamp_);
    gpus.begin(where, "nvidia_smi");
    gpus.set(Field::pci, pci, where.source);
  }

  void read_gpu_row(const Words& left, const Words& middle, const Words& right, const Observation& where) {
    const Source& source = where.source;
    if (left.size() >= 2 && !middle.empty() && !normal_pci(middle[0]).empty()) {
      begin(where, middle[0]);
      gpus.set(Field::index, left[0], source);
      if (left.size() > 2) gpus.set(Field::model, trim({left[1].data(), left.back().data()}), source);
      if (!right.empty()) gpus.set(Field::ecc_uncorrected, right[0], source);
      listed_[std::string(left[0])] = middle[0];
    } else if (left.size() >= 3 && !middle.empty() && !right.empty()) {
      gpus.set(Field::fan, left[0], source);
      gpus.set(Field::temperature, left[1], source);
      gpus.set(Field::pstate, left[2], source);
      if (left.size() > 3) gpus.set(Field::power, left[3], source);
      gpus.set(Field::memory_used, middle[0], source);
      gpus.set(Field::memory_total, middle.back(), source);
      gpus.set(Field::utilisation, right[0], source);
    } else if (left.empty() && middle.empty() && right.size() == 1) {
      gpus.set(Field::mig, right[0], source);
    }
  }

  void read_process_row(std::string_view row, const Observation& where) {
    static const Pattern process(R"(^(\d+)\s+(?:\S+\s+\S+\s+)?(\d+)\s+(?:C|G|M|C\+G|M\+C)\s+(.*?)\s+(\S+)$)");
    if (row.starts_with("No running")) {
      for (const auto& entry : listed_) {
        begin(where, entry.second);
        gpus.set(Field::no_processes, "1", where.source);
      }
    } else if (!row.empty() && is_digit(row.front())) {
      const auto found = process.groups(row);
      if (found.empty()) return;
      const auto pci = listed_.find(found[1]);
      begin(where, pci == listed_.end() ? "" : pci->second);
      gpus.set(Field::pid, found[2], where.source);
      gpus.set(Field::process, found[3], where.source);
      gpus.set(Field::process_memory, found[4], where.source);
    }
    gpus.end();
  }

  std::optional<Stamp> stamp_;
  ByName<std::string> listed_;  ///< PCI addresses by index.
  int blank_lines_ = 0;
};

}  // namespace

FormatEntry smi_table_format() {
  return {make_format<SmiTable>,
          {"| NVIDIA-SMI ", ".0 Off |", ".0  On |", ".0 N/A |", "Persistence-M", "| Processes:  "}};
}

}  // namespace gpuwhy
