// The table of nccl-tests: which GPUs took part, and the best bus bandwidth that large messages reached.
#include <fmt/format.h>

#include "read/format.h"

namespace gpuwhy {
namespace {

constexpr double kLargeMessage = 64 * kMiB;  // Smaller ones measure latency.
constexpr int kMostOtherLines = 100'000;     // With NCCL_DEBUG=INFO, many stand between the header and the rows.

class NcclTests final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    if (contains(line.message, "Collective test starting:")) {
      cut_off();
      program_ = words(line.message).back().substr(0, 40);
    } else if (contains(line.message, "# nThread ")) {
      if (ranks_ > 0) cut_off();
    } else if (contains(line.message, "Avg bus bandwidth") || line.command || ++other_lines_ > kMostOtherLines) {
      cut_off();
      return Block::closed;
    } else if (line.message.starts_with('#')) {
      read_rank(line.message, words(line.message));
    } else if (is_digit(Cursor(line.message).peek())) {
      read_row(line, words(line.message));
    }
    return Block::open;
  }

  [[nodiscard]] bool ignores(std::string_view text) const override { return contains(text, " NCCL INFO "); }

  void cut_off() override {
    if (best_ > 0 && ranks_ > 1) {
      recorder.record(where_, SignatureId::nccl_test,
                      {{Capture::bandwidth, fmt::format("{:.1f}", best_)},
                       {Capture::ranks, std::to_string(ranks_)},
                       {Capture::hosts, fmt::format("{}", fmt::join(hosts_, ","))},
                       {Capture::model, model_},
                       {Capture::test, program_.empty() ? reduction_ : program_}});
    }
    hosts_.clear();
    program_.clear();
    ranks_ = other_lines_ = 0;
    best_ = 0;
  }

 private:
  /// "#  Rank  0 Group  0 Pid 7774 on gpu-07 device  0 [0x18] NVIDIA H200"
  void read_rank(std::string_view text, const std::vector<std::string_view>& cells) {
    const auto on = std::ranges::find(cells, "on");
    if (!has(cells, "Rank") || cells.end() - on < 3 || on[2] != "device" || hosts_.size() == kMostHosts) return;
    hosts_.insert(short_host(on[1]));
    model_ = trim(text.substr(text.rfind(']') + 1)).substr(0, 100);
    ++ranks_;
  }

  /// A row ends with time, algbw, busbw and errors, out of place and then in place.
  void read_row(const Line& line, const std::vector<std::string_view>& cells) {
    constexpr std::size_t kFewestCells = 11;
    if (cells.size() < kFewestCells || !to_integer(cells[1]) || !(to_integer(cells[0]) >= kLargeMessage)) return;
    const double bandwidth = leading_number(cells[cells.size() - 2]).value_or(0);
    if (bandwidth <= best_) return;
    best_ = bandwidth;
    reduction_ = cells[3].substr(0, 20);
    where_ = recorder.observe(line, About::node);
    where_.subject = {};
  }

  std::set<std::string> hosts_;
  std::string model_;
  std::string program_;
  std::string reduction_;
  int ranks_ = 0;
  int other_lines_ = 0;
  double best_ = 0;
  Observation where_;
};

}  // namespace

FormatEntry nccl_tests_format() { return {make_format<NcclTests>, {"# nThread ", "Collective test starting:"}}; }

}  // namespace gpuwhy
