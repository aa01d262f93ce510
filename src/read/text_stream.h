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
  std::size_t read(std::span<char> buffer) override;

 private:
  PeekedStream peeked_;
  bool marked_ = false;
  std::unique_ptr<Stream> utf16_;
};

}  // namespace gpuwhy
