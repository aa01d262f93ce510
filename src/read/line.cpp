#include "read/line.h"

#include "catalog/prefix_table.h"

namespace gpuwhy {

std::string plain_text(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  Cursor at(text);
  while (const auto before = at.until("\x1b[", text.size())) {
    plain += *before;
    at.take_while([](char c) { return is_digit(c) || c == ';' || c == '?'; });
    if (is_letter(at.peek())) at.take(1);
  }
  plain += at.rest();
  std::size_t size = 0;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const bool no_break = plain[i] == '\xc2' && plain[i + 1] == '\xa0';
    plain[size++] = no_break ? ' ' : plain[i];
    if (no_break) ++i;
  }
  plain.resize(size);
  return plain;
}

Line parse_line(const Prefixes& prefixes, std::string_view text, std::int64_t number) {
  Line line{.number = number, .text = text};
  prefixes.table->strip(line);
  return line;
}

}  // namespace gpuwhy
