// nvidia-smi -q -x.
#include <fmt/core.h>

#include <pugixml.hpp>

#include "read/format.h"

namespace gpuwhy {
namespace {

class SmiXml final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    if (text_.empty()) {
      if (!contains(line.message, "<nvidia_smi_log>")) return Block::closed;
      start_ = recorder.observe(line, About::node);
    } else if (line.command) {
      cut_off();
      return Block::closed;
    }
    if (text_.size() + line.message.size() > kLargestDocument) {
      recorder.problem(fmt::format("refused: an XML document is larger than {} MiB", kLargestDocument >> 20));
      text_ = {};
      lines_ = {};
      return Block::closed;
    }
    lines_.emplace_back(text_.size(), line.number);
    (text_ += line.message) += '\n';
    if (!contains(line.message, "</nvidia_smi_log>"))
      return line.message.starts_with('<') ? Block::claimed : Block::open;
    cut_off();
    return Block::closed;
  }

  /// Reads as much as there is: pugixml keeps what came before an error.
  void cut_off() override {
    pugi::xml_document document;
    const auto result = document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) recorder.problem(fmt::format("its XML is cut off or damaged: {}", result.description()));
    recorder.saw("nvidia_smi_xml");
    const auto log = document.child("nvidia_smi_log");
    start_.when = When::at(parse_stamp(log.child_value("timestamp")));
    for (const auto gpu : log.children("gpu")) {
      start_.source = source_of(gpu);
      gpus.begin(start_, "nvidia_smi_xml");
      gpus.set(Field::pci, gpu.attribute("id").value(), start_.source);
      std::vector<std::string_view> path;
      read_values(gpu, path);
      gpus.end();
    }
    text_.clear();
    lines_.clear();
  }

 private:
  void read_values(const pugi::xml_node& parent, std::vector<std::string_view>& path) {
    constexpr std::size_t kDeepestField = 6;
    for (const auto child : parent.children()) {
      if (child.type() != pugi::node_element) continue;
      path.emplace_back(child.name());
      if (const GpuField* field = gpus.field(path)) gpus.set(field, trim(child.child_value()), source_of(child));
      if (path.size() < kDeepestField) read_values(child, path);
      path.pop_back();
    }
  }

  [[nodiscard]] Source source_of(const pugi::xml_node& node) const {
    constexpr std::size_t kLongestElement = 120;
    const auto offset = static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 1)) - 1;
    const auto after = std::ranges::upper_bound(lines_, offset, {}, &LineStart::first);
    const auto element = std::string_view(text_).substr(offset, kLongestElement);
    return {0, std::prev(after)->second, std::string(element.substr(0, element.find('\n')))};
  }

  using LineStart = std::pair<std::size_t, std::int64_t>;
  std::string text_;
  std::vector<LineStart> lines_;
  Observation start_;
};

}  // namespace

FormatEntry smi_xml_format() { return {make_format<SmiXml>, {"<nvidia_smi_log>"}}; }

}  // namespace gpuwhy
