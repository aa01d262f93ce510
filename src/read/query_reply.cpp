#include "read/query_reply.h"

#include <fmt/core.h>
#include <rapidjson/reader.h>

#include <charconv>
#include <utility>

#include "model/text.h"
#include "read/limits.h"

namespace gpuwhy {
namespace {

// RapidJSON names the members of these two classes.
class JsonStream {
 public:
  using Ch = char;
  /// `values` counts what the parser has handed on, so that one with no end does not fill its buffer.
  JsonStream(Stream& source, const std::size_t& values) : source_(source), values_(values) { fill(); }

  [[nodiscard]] char Peek() const { return *at_; }
  char Take() {
    const char c = *at_;
    if (++at_ >= end_) fill();
    return c;
  }
  [[nodiscard]] std::size_t Tell() const { return before_ + static_cast<std::size_t>(at_ - buffer_.data()); }
  // Only for parsing in place, which is not used.
  char* PutBegin() { return nullptr; }
  void Put(char /*c*/) {}
  std::size_t PutEnd(char* /*begin*/) { return 0; }

 private:
  void fill() {
    before_ += static_cast<std::size_t>(end_ - buffer_.data());
    if (std::exchange(values_before_, values_) != values_) last_value_ = before_;
    if (before_ - last_value_ > kLongestLine)
      throw ReadError(fmt::format("refused: a value in its JSON is longer than {} MiB", kLongestLine >> 20));
    at_ = buffer_.data();
    end_ = at_ + source_.read(buffer_);
    if (at_ == end_) buffer_.front() = '\0';
  }

  Stream& source_;
  const std::size_t& values_;
  std::size_t values_before_ = 0;
  std::size_t last_value_ = 0;
  std::vector<char> buffer_ = std::vector<char>(256 << 10);
  const char* at_ = buffer_.data();
  const char* end_ = at_;
  std::size_t before_ = 0;
};

using Take = std::function<void(const TextPairs&, std::span<const RawSample>)>;

/// A series is any object with "metric" and "values" or "value", wherever it stands.
class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  explicit Handler(const Take& take) : take_(take) {}

  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    key_.assign(text, size);
    return true;
  }
  bool StartObject() { return enter(key_ == "metric" ? Part::labels : Part::other); }
  bool StartArray() {
    if (part_ == Part::values) return enter(Part::pair);
    if (key_ == "timestamps") return enter(Part::times);
    if (key_ == "value") return enter(Part::pair);
    if (key_ == "warnings") return enter(Part::warnings);
    return enter(key_ == "values" ? Part::values : Part::other);
  }
  bool EndArray(rapidjson::SizeType /*count*/) { return leave(); }
  bool EndObject(rapidjson::SizeType /*count*/) {
    if (part_ == Part::labels) {
      labelled_ = true;
    } else if (labelled_) {
      take_(labels_, samples_);
      labels_.clear();
      samples_.clear();
      timed_ = 0;
      labelled_ = false;
    }
    return leave();
  }
  bool Bool(bool value) {
    if (value && key_ == "isPartial") status.warnings.emplace_back("the server says that its reply is partial");
    return true;
  }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool copy) { return String(text, size, copy); }
  bool Null() { return part_ != Part::values || String("", 0, true); }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    constexpr std::size_t kMostLabels = 256;
    constexpr std::size_t kMostWarnings = 8;
    const std::string_view value(text, size);
    ++values;
    if (part_ == Part::pair && cell_++ == 0) {
      std::from_chars(value.begin(), value.end(), samples_.emplace_back().time);
    } else if (part_ == Part::pair) {
      samples_.back().value = value;
    } else if (part_ == Part::values) {
      samples_.push_back({-1, std::string(value)});
    } else if (part_ == Part::times && timed_ < samples_.size()) {
      std::from_chars(value.begin(), value.end(), samples_[timed_++].time);
    } else if (part_ == Part::labels && labels_.size() < kMostLabels) {
      labels_.emplace_back(key_, value);
    } else if (part_ == Part::warnings && status.warnings.size() < kMostWarnings) {
      status.warnings.emplace_back(value.substr(0, kLongestMessage));
    } else if (part_ == Part::other && key_ == "error") {
      status.error = value.substr(0, kLongestMessage);
    }
    if (samples_.size() > kMostRawSamples)
      throw ReadError(fmt::format("refused: a series has more than {} samples", kMostRawSamples));
    return true;
  }

  ReplyStatus status;
  std::size_t values = 0;

 private:
  enum class Part : std::uint8_t { other, labels, values, pair, times, warnings };
  static constexpr std::size_t kLongestMessage = 300;

  bool enter(Part part) {
    // Inside a pair or the labels nothing nests; what does there is skipped.
    outer_.push_back(std::exchange(part_, part_ == Part::pair || part_ == Part::labels ? Part::other : part));
    if (part_ == Part::pair) cell_ = 0;
    key_.clear();
    ++values;
    return outer_.size() <= kDeepestDocument;
  }
  bool leave() {
    part_ = outer_.back();
    outer_.pop_back();
    cell_ = 0;
    key_.clear();
    return true;
  }

  const Take& take_;
  Part part_ = Part::other;
  std::vector<Part> outer_;
  std::string key_;
  TextPairs labels_;
  std::vector<RawSample> samples_;
  std::size_t timed_ = 0;
  int cell_ = 0;
  bool labelled_ = false;
};

}  // namespace

bool is_query_reply(std::string_view start) {
  start = trim(start.substr(std::min(start.size(), start.find_first_not_of("\r\n"))));
  const bool has_series =
      contains(start, R"("metric")") && (contains(start, R"("__name__")") || contains(start, R"("result")"));
  // Loki answers in the same form, with streams of log lines. AWS Lambda logs an errorType too, but with no status.
  const bool has_result = contains(start, R"("resultType")") && !contains(start, R"("streams")");
  const bool has_error = contains(start, R"("errorType")") && contains(start, R"("status")");
  return (start.starts_with('{') || start.starts_with('[')) && (has_series || has_result || has_error);
}

ReplyStatus read_query_reply(Stream& text, const Take& take) {
  constexpr unsigned kFlags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseStopWhenDoneFlag;
  Handler handler(take);
  JsonStream stream(text, handler.values);
  rapidjson::Reader reader;
  do {
    const auto parsed = reader.Parse<kFlags>(stream, handler);
    if (parsed.Code() == rapidjson::kParseErrorTermination)
      throw ReadError(fmt::format("refused: its JSON nests more than {} deep", kDeepestDocument));
    if (parsed.IsError()) throw ReadError(fmt::format("its JSON is cut off or damaged at byte {}", parsed.Offset()));
    rapidjson::SkipWhitespace(stream);
  } while (stream.Peek() != '\0');
  return std::move(handler.status);
}

}  // namespace gpuwhy
