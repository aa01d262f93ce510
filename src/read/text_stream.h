#pragma once

#include <memory>

#include "read/peeked.h"

namespace gpuwhy {

/// A file's text: without its byte-order mark, and in UTF-8 where that mark says UTF-16.
class TextStream final : public Stream {
 public:
  explicit TextStream(Stream& bytes);
  [[nodiscard]] bool empty() const { return peeked_.start().empty(); }
  [[nodiscard]] bool binary() const;
  /// The first bytes after a mark of UTF-8, without consuming them.
  [[nodiscard]] std::string_view start() const { return peeked_.start().substr(marked_ ? 3 : 0); }
  /// The next `size` bytes of text without consuming them, or fewer where it ends. The view lasts until the next call.
  /// A ReadError waits until what came before it has been read.
  std::string_view ahead(std::size_t size);
  /// Why the text that ahead() gave ends early, or nothing.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  std::size_t read(std::span<char> buffer) override;

 private:
  std::size_t read_source(std::span<char> buffer);

  PeekedStream peeked_;
  bool marked_ = false;
  std::unique_ptr<Stream> utf16_;
  std::string ahead_;
  std::size_t taken_ = 0;
  bool ended_ = false;
  std::string problem_;
};

}  // namespace gpuwhy
