#include "read/text_stream.h"

#include <iconv.h>

#include <cerrno>

namespace gpuwhy {
namespace {

class Utf16Stream final : public Stream {
 public:
  explicit Utf16Stream(Stream& source) : source_(source), converter_(iconv_open("UTF-8", "UTF-16")) {}
  ~Utf16Stream() override { iconv_close(converter_); }

  std::size_t read(std::span<char> buffer) override {
    while (taken_ == text_.size()) {
      if (!convert_more()) return 0;
    }
    const std::size_t count = text_.copy(buffer.data(), buffer.size(), taken_);
    taken_ += count;
    return count;
  }

 private:
  bool convert_more() {
    constexpr std::size_t kBlock = 32 << 10;
    const std::size_t kept = raw_.size();
    raw_.resize(kept + kBlock);
    raw_.resize(kept + source_.read(std::span(raw_).subspan(kept)));
    if (raw_.size() == kept) return false;
    text_.resize(2 * raw_.size());
    char* in = raw_.data();
    char* out = text_.data();
    std::size_t in_left = raw_.size();
    std::size_t out_left = text_.size();
    if (iconv(converter_, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) && errno != EINVAL) {
      throw ReadError("is marked as UTF-16, but is not");
    }
    raw_.erase(0, raw_.size() - in_left);
    text_.resize(text_.size() - out_left);
    taken_ = 0;
    return true;
  }

  Stream& source_;
  iconv_t converter_;
  std::string raw_;
  std::string text_;
  std::size_t taken_ = 0;
};

}  // namespace

TextStream::TextStream(Stream& bytes) : peeked_(bytes) {
  const auto start = peeked_.start();
  marked_ = start.starts_with("\xef\xbb\xbf");
  if (marked_) peeked_.skip(3);
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) utf16_ = std::make_unique<Utf16Stream>(peeked_);
}

bool TextStream::binary() const {
  // A log that was truncated while open begins with NULs, and a crash leaves a run of them: one run proves nothing.
  const auto start = peeked_.start();
  int controls = 0;
  for (std::size_t i = 1; i < start.size(); ++i) {
    const auto byte = static_cast<unsigned char>(start[i]);
    if (start[i] != start[i - 1] && (byte < '\a' || (byte > '\r' && byte < 0x1b))) ++controls;
  }
  return !utf16_ && controls > 8;
}

std::string_view TextStream::ahead(std::size_t size) {
  constexpr std::size_t kSmallestRead = 16 << 10;
  constexpr std::size_t kLargestRead = 256 << 10;
  while (!ended_ && ahead_.size() - taken_ < size) {
    const std::size_t used = ahead_.size();
    ahead_.resize(used + std::clamp(used, kSmallestRead, kLargestRead));
    std::size_t count = 0;
    try {
      count = read_source(std::span(ahead_).subspan(used));
    } catch (const ReadError& error) {
      problem_ = error.what();
    }
    ahead_.resize(used + count);
    ended_ = count == 0;
  }
  return std::string_view(ahead_).substr(taken_, size);
}

std::size_t TextStream::read(std::span<char> buffer) {
  if (taken_ < ahead_.size()) {
    const std::size_t count = ahead_.copy(buffer.data(), buffer.size(), taken_);
    taken_ += count;
    return count;
  }
  if (!problem_.empty()) throw ReadError(problem_);
  return ended_ ? 0 : read_source(buffer);
}

std::size_t TextStream::read_source(std::span<char> buffer) {
  return utf16_ ? utf16_->read(buffer) : peeked_.read(buffer);
}

}  // namespace gpuwhy
