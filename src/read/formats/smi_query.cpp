// nvidia-smi -q, whole or as pieces that were cut or grepped from it.
#include <utility>

#include "read/format.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kDeepestSection = 8;

bool is_title(std::string_view text) {
  return text.size() < 50 && is_upper(text.front()) && !contains(text, ":") && !text.ends_with('.');
}

class SmiQuery final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    const auto text = line.message;
    if (line.command || line.system) return close();
    if (text.empty() || text.find_first_not_of("-.…") == std::string_view::npos) return Block::open;
    if (contains(text, "NVSMI LOG")) {
      close();
      recorder.saw("nvidia_smi_q");
    } else if (text.starts_with("GPU ") && text.size() < 24 && !normal_pci(text.substr(4)).empty()) {
      close();
      begin(line);
      gpus.set(Field::pci, text.substr(4), {});
    } else if (const auto colon = text.find(" :"); colon < 80) {
      read_value(line, trim(text.substr(0, colon)), trim(text.substr(colon + 2)));
    } else if (is_title(text)) {
      leave_sections(line.indent);
      if (sections_.size() == kDeepestSection) sections_.erase(sections_.begin());
      sections_.emplace_back(line.indent, text);
    } else if (line.indent == 0) {
      return close();
    }
    return Block::open;
  }

 private:
  void begin(const Line& line) {
    Observation where = recorder.observe(line, About::node);
    where.when = When::at(stamp_);
    gpus.begin(std::move(where), "nvidia_smi_q");
    sampling_ = true;
  }

  Block close() {
    if (std::exchange(sampling_, false)) gpus.end();
    sections_.clear();
    return Block::closed;
  }

  /// A paste that lost its indentation leaves no section: its latest titles then stand for the path.
  void leave_sections(std::size_t indent) {
    while (indent > 0 && !sections_.empty() && sections_.back().first >= indent) sections_.pop_back();
  }

  void read_value(const Line& line, std::string_view key, std::string_view value) {
    if (key == "Timestamp") {
      stamp_ = parse_stamp(value);
      return;
    }
    leave_sections(line.indent);
    std::vector<std::string_view> path;
    for (const auto& section : sections_) path.emplace_back(section.second);
    path.push_back(key);
    const GpuField* field = gpus.field(path);
    if (field == nullptr || (key == "Name" && field->name == Field::model)) return;
    if (!sampling_) begin(line);
    gpus.set(field, value, recorder.observe(line, About::node).source);
  }

  std::vector<std::pair<std::size_t, std::string>> sections_;
  std::optional<Stamp> stamp_;
  bool sampling_ = false;
};

}  // namespace

FormatEntry smi_query_format() {
  return {make_format<SmiQuery>,
          {"NVSMI LOG",        "GPU 0000",          "Remapped Rows",      "Retired Pages",     "ECC Errors",
           "ECC Mode",         " Slowdown  ",       "  Fabric",           "Recovery Action  ", "Reset Required  ",
           "Replays Since",    "Link Width",        "PCIe Generation",    "MIG Mode",          "Remapping Failure",
           "Pending Page",     "Repair Pending",    "Threshold Exceeded", "Current Temp",      "Event Reasons",
           "Throttle Reasons", "Performance State", "Product Name"}};
}

}  // namespace gpuwhy
