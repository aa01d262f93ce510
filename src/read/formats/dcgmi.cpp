// The tables of dcgmi diag and dcgmi health. A message is wrapped over rows, so it is joined before the signatures see
// it, as "DCGM: <message>".
#include "read/format.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kLongestMessage = 4096;

class Dcgmi final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    const auto is_border = [](char c) { return c == '|' || c == '+'; };
    if (line.message.empty() || !is_border(line.message.front()) || !is_border(line.message.back())) {
      cut_off();
      return Block::closed;
    }
    recorder.saw("dcgmi");
    const auto cells = split(line.message, "|");
    if (cells.size() != 4) {
      cut_off();
      return Block::open;
    }
    read_row(cells[1], cells[2], line);
    return Block::claimed;
  }

  void cut_off() override {
    if (!message_.empty()) classifier.classify_text("DCGM: " + message_, start_);
    message_.clear();
  }

 private:
  void read_row(std::string_view key, std::string_view value, const Line& line) {
    static const Pattern result(
        R"(^(?:GPU ?(\d+): )?(Pass|Fail|Skip|Warn|Healthy|Warning|Failure)(?: - (?:All|GPUs?: (\d+).*))?$)");
    static const Pattern entity(R"(^(?:-> (?:GPU ID: )?|\w+: GPU)(\d+)$)");
    const auto outcome = result.groups(value);
    if (!key.empty() || !outcome.empty()) cut_off();
    if (const auto found = entity.groups(key); !found.empty()) gpu_ = to_int(found[1]);
    if (!outcome.empty()) {
      if (!key.empty() && !key.starts_with("->")) test_ = key;
      if (!key.starts_with("->")) gpu_ = to_int(outcome[1].empty() ? outcome[3] : outcome[1]);
      if (outcome[2].starts_with("Fail") || outcome[2] == "Warning")
        recorder.record(observe(line), SignatureId::dcgm_test_failed, {{Capture::test, test_}});
      expects_message_ = outcome[2] != "Pass" && outcome[2] != "Skip" && outcome[2] != "Healthy";
      return;
    }
    if (!key.empty())
      expects_message_ = key.starts_with("Warning") || key.starts_with("Error") || key.starts_with("->");
    if (!expects_message_ || value.empty() || message_.size() > kLongestMessage) return;
    if (message_.empty()) start_ = observe(line);
    message_ += value;
    // dcgmi diag wraps in the middle of a word when the cell is full.
    if (line.message.ends_with("   |")) message_ += ' ';
  }

  [[nodiscard]] Observation observe(const Line& line) const {
    Observation where = recorder.observe(line, About::node);
    where.subject.gpu = gpu_;
    return where;
  }

  std::string test_;
  std::optional<int> gpu_;
  bool expects_message_ = false;
  std::string message_;
  Observation start_;
};

}  // namespace

FormatEntry dcgmi_format() {
  return {make_format<Dcgmi>,
          {"| Diagnostic  ", "Health Monitor Report", "| Overall Health", "| Fail - ", "| Pass - ", "-  Deployment  -",
           "| Fail   "}};
}

}  // namespace gpuwhy
