// Python tracebacks, followed per writer: which line is the exception, and which frame was the user's last.
#include "read/format.h"

namespace gpuwhy {
namespace {

constexpr std::int64_t kLongestGap = 200;  // Lines of other writers between two of one traceback.
constexpr std::size_t kMostOpen = 4096;

/// "KeyError: 'x'", "KeyboardInterrupt" or "requests.exceptions.ReadTimeout: ...".
bool is_exception(const Line& line) {
  Cursor at(line.message);
  const auto name = at.take_while([](char c) { return is_alnum(c) || c == '_' || c == '.'; });
  const auto last = name.substr(name.rfind('.') + 1);
  if (last.size() < 4 || !is_upper(last[0]) || !(at.done() || at.eat(":"))) return false;
  const bool camel_case = std::any_of(last.begin() + 1, last.end(), is_upper) && !is_upper(last.back());
  return last.ends_with("Error") || last.ends_with("Exception") ||
         (line.indent == 0 && !last.ends_with("Warning") && (camel_case || last.size() < name.size()));
}

class Traceback final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    const auto writer = std::tuple(std::string(line.host), line.rank, line.task, line.pid);
    if (contains(line.message, "Exception ignored ")) ignored_line_ = line.number;
    if (line.message.ends_with("another exception occurred:") || line.message.ends_with("the following exception:"))
      chained_line_ = line.number;
    if (contains(line.message, "Traceback (most recent call last)") && open_.size() < kMostOpen) {
      recorder.saw("job_log");
      open_[writer] = {recorder.observe(line, About::job), "", line.number - ignored_line_ <= 1,
                       line.number - chained_line_ <= 2};
      last_line_ = line.number;
      return Block::open;
    }
    const auto found = open_.find(writer);
    if (found != open_.end() && is_exception(line)) {
      const Open traceback = std::move(found->second);
      open_.erase(found);
      ended_one_ = true;
      if (traceback.ignored) return Block::claimed;
      classifier.expect_exception({{Capture::raised, "yes"},
                                   {Capture::frame, traceback.frame},
                                   {Capture::chained, traceback.chained ? "yes" : ""},
                                   {Capture::uncaught, traceback.from_top.value_or(false) ? "yes" : ""}},
                                  SignatureId::python_exception);
    } else if (found != open_.end() && line.message.starts_with("File \"")) {
      note_frame(line.message, found->second);
      last_line_ = line.number;
    }
    if (line.command || line.number - last_line_ > kLongestGap) cut_off();
    return open_.empty() ? Block::closed : Block::open;
  }

  void cut_off() override {
    for (const auto& entry : open_) {
      if (!ended_one_ && !entry.second.ignored) recorder.record(entry.second.start, SignatureId::traceback_cut_off);
    }
    open_.clear();
    ended_one_ = false;
  }

 private:
  struct Open {
    Observation start;
    std::string frame;
    bool ignored = false;          ///< Python printed it and carried on.
    bool chained = false;          ///< It was raised while the one above it was handled.
    std::optional<bool> from_top;  ///< Its first frame is the script's own, so no function caught it.
  };

  static void note_frame(std::string_view message, Open& traceback) {
    if (!traceback.from_top)
      traceback.from_top = message.ends_with("in <module>") || message.ends_with("in _run_module_as_main");
    Cursor at(message.substr(6));
    const auto path = at.until("\", line ", 1024);
    if (!path || contains(*path, "-packages/") || contains(*path, "/lib/python") || path->starts_with('<')) return;
    traceback.frame = std::string(*path) + ':' + std::string(at.take_while(is_digit));
  }

  std::map<std::tuple<std::string, std::optional<int>, std::optional<int>, std::optional<int>>, Open> open_;
  std::int64_t last_line_ = 0;
  std::int64_t ignored_line_ = -2;
  std::int64_t chained_line_ = -3;
  bool ended_one_ = false;
};

}  // namespace

FormatEntry traceback_format() {
  return {make_format<Traceback>,
          {"Traceback (most recent call last)", "Exception ignored ",
           "another exception occurred:", "the following exception:"}};
}

}  // namespace gpuwhy
