#pragma once

#include <cstddef>
#include <string_view>

namespace gpuwhy {

/// Takes the parts of a JSON value in the order of its text. The key of an array's element is empty.
class JsonVisitor {
 public:
  JsonVisitor() = default;
  JsonVisitor(const JsonVisitor&) = delete;
  JsonVisitor& operator=(const JsonVisitor&) = delete;
  virtual ~JsonVisitor() = default;
  virtual void open(std::string_view key, bool is_array) = 0;
  /// Called for all that was opened, even where the text is cut off.
  virtual void close() = 0;
  /// A string or a number. `end` is the offset of its last byte.
  virtual void value(std::string_view key, std::string_view text, bool is_text, std::size_t end) = 0;
};

struct JsonEnd {
  std::size_t offset = 0;  ///< Just past the value, or where it stops being JSON.
  bool valid = false;
};

/// Walks the one value that the text begins with. One that nests too deep is not valid.
JsonEnd walk_json(std::string_view text, JsonVisitor& visitor);

}  // namespace gpuwhy
