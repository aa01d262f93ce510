#include "catalog/prefix_shapes.h"

namespace gpuwhy {
namespace {

constexpr auto kNoShape = std::string_view::npos;

/// Whether the byte can be part of a shape that is a run of like bytes.
constexpr bool in_shape(FormShape shape, char c) {
  const bool in_name = is_alnum(c) || c == '-' || c == '.' || c == '_';
  switch (shape) {
    case FormShape::spaces:
      return c == ' ';
    case FormShape::blanks:
      return is_blank(c);
    case FormShape::digits:
      return is_digit(c);
    case FormShape::letters:
      return is_letter(c);
    case FormShape::alphanumerics:
      return is_alnum(c);
    case FormShape::name:
      return in_name;
    case FormShape::module:
      return in_name && c != '-';
    case FormShape::path:
      return in_name || c == '/';
    case FormShape::tag:
      return in_name || c == '/' || c == '@' || c == '(' || c == ')';
    case FormShape::place:
      return in_name || c == '/' || c == ':' || c == '<' || c == '>';
    case FormShape::folder:
      return !is_blank(c) && c != '$' && c != '#';
    case FormShape::word:
      return !is_blank(c);
    default:
      return false;
  }
}

/// For each byte, a bit for each shape that it can be part of.
constexpr auto kShapesOfByte = [] {
  std::array<std::uint32_t, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned shape = 0; shape < 32; ++shape) {
      if (in_shape(static_cast<FormShape>(shape), static_cast<char>(byte))) table[byte] |= 1U << shape;
    }
  }
  return table;
}();

std::size_t run_length(FormShape shape, std::string_view text) {
  const std::uint32_t bit = 1U << static_cast<unsigned>(shape);
  std::size_t size = 0;
  while (size < text.size() && (kShapesOfByte[static_cast<unsigned char>(text[size])] & bit) != 0) ++size;
  return size;
}

std::size_t unless_empty(std::size_t size) { return size > 0 ? size : kNoShape; }

/// The length of a word or text, unless it would leave its bracket.
std::size_t within_bracket(const FormStep& step, std::string_view text, std::size_t size) {
  return size == kNoShape || step.closer == '\0' || text.substr(0, size).find(step.closer) == kNoShape ? size
                                                                                                       : kNoShape;
}

std::size_t word_length(const FormStep& step, std::string_view text) {
  const auto word = text.substr(0, run_length(FormShape::word, text));
  return within_bracket(step, text, step.text.empty() ? unless_empty(word.size()) : word.find(step.text, 1));
}

std::size_t text_length(const FormStep& step, std::string_view text) {
  std::string_view end = step.text;
  std::size_t size = text.substr(0, step.longest + end.size()).find(end);
  if (size == kNoShape && end.ends_with(' ')) {
    end.remove_suffix(1);  // A line with no message may have lost the space too.
    if (text.ends_with(end)) size = text.size() - end.size();
  }
  return within_bracket(step, text, size);
}

/// Rust joins the parts of a module's name with "::".
std::size_t module_length(std::string_view text) {
  std::size_t size = run_length(FormShape::module, text);
  while (size > 0 && text.substr(size).starts_with("::")) {
    size += 2 + run_length(FormShape::module, text.substr(size + 2));
  }
  return unless_empty(size);
}

bool take_bare_clock(Cursor& at) {
  if (!(at.digits(2, 2) && at.eat(":") && at.digits(2, 2) && at.eat(":") && at.digits(2, 2))) return false;
  if (is_digit(at.peek(1)) && (at.eat(".") || at.eat(","))) at.take_while(is_digit);
  return true;
}

bool take_unread_date(Cursor& at) {
  const auto separator = [&] { return at.eat("/") || at.eat("-") || at.eat("."); };
  return at.digits(1, 4) && separator() && at.digits(1, 2) && separator() && at.digits(1, 4);
}

/// "03-04 10:00:00", "03/04 10:00:00", or glog's "0304 10:00:00", whose month may be unpadded or follow a year.
std::optional<Stamp> take_yearless_time(Cursor& at) {
  if (const auto date = at.digits(3, 8)) return take_time_of(at, *date / 100 % 100, *date % 100);
  const auto month = at.digits(2, 2);
  const auto day = month && (at.eat("-") || at.eat("/")) ? at.digits(2, 2) : std::nullopt;
  return month && day ? take_time_of(at, *month, *day) : std::nullopt;
}

std::size_t time_length(FormShape shape, std::string_view text, Stamp& stamp) {
  Cursor at(text);
  bool found = false;
  if (shape == FormShape::clock) {
    found = take_bare_clock(at);
  } else if (shape == FormShape::date) {
    found = take_unread_date(at);
  } else if (shape == FormShape::decimal) {
    found = at.digits() && at.eat(".");
    at.take_while(is_digit);
  } else if (const auto read = shape == FormShape::time ? take_stamp(at) : take_yearless_time(at)) {
    stamp = *read;
    found = true;
  }
  return found ? text.size() - at.rest().size() : kNoShape;
}

/// Most literals differ from the text in their first byte, which is compared without a call.
bool begins_with_literal(std::string_view text, const std::string& literal) {
  return literal.empty() || (text.starts_with(literal[0]) && (literal.size() == 1 || text.starts_with(literal)));
}

std::size_t shape_length(const FormStep& step, std::string_view text, Stamp& stamp) {
  switch (step.shape) {
    case FormShape::literal:
      return begins_with_literal(text, step.text) ? step.text.size() : kNoShape;
    case FormShape::choice:
      for (const std::string& choice : step.choices) {
        if (begins_with_literal(text, choice)) return choice.size();
      }
      return kNoShape;
    case FormShape::last_space:
      return text.empty() ? 0 : (text[0] == ' ' ? 1 : kNoShape);
    case FormShape::nothing:
      return 0;
    case FormShape::end:
      return text.empty() ? 0 : kNoShape;
    case FormShape::capital:
      return !text.empty() && is_upper(text[0]) ? 1 : kNoShape;
    case FormShape::blanks:
    case FormShape::folder:
      return run_length(step.shape, text);
    case FormShape::module:
      return module_length(text);
    case FormShape::word:
      return word_length(step, text);
    case FormShape::text:
      return text_length(step, text);
    case FormShape::decimal:
    case FormShape::clock:
    case FormShape::date:
    case FormShape::time:
    case FormShape::yearless_time:
      return time_length(step.shape, text, stamp);
    default:
      return unless_empty(run_length(step.shape, text));
  }
}

bool may_begin_shape(const FormStep& step, char c) {
  const auto begins = [c](const std::string& literal) { return literal.empty() || literal[0] == c; };
  switch (step.shape) {
    case FormShape::literal:
      return begins(step.text);
    case FormShape::choice:
      return std::ranges::any_of(step.choices, begins);
    case FormShape::capital:
      return is_upper(c);
    case FormShape::time:
      return is_alnum(c) || static_cast<unsigned char>(c) > 127;
    case FormShape::decimal:
    case FormShape::clock:
    case FormShape::date:
    case FormShape::yearless_time:
      return is_digit(c);
    case FormShape::last_space:
    case FormShape::nothing:
    case FormShape::end:
    case FormShape::blanks:
    case FormShape::folder:
    case FormShape::text:
      return true;
    default:
      return in_shape(step.shape, c);
  }
}

}  // namespace

bool FormMatch::take(const FormSteps& steps, std::size_t shared) {
  std::size_t end = ends[shared];
  for (taken = shared; taken < steps.size(); ends[++taken] = end) {
    const std::size_t size = shape_length(steps[taken], {text.data() + end, text.size() - end}, stamp);
    if (size == kNoShape) return false;
    end += size;
  }
  return true;
}

std::bitset<256> first_bytes_of(const FormStep& step) {
  std::bitset<256> bytes;
  for (std::size_t byte = 0; byte < bytes.size(); ++byte) bytes[byte] = may_begin_shape(step, static_cast<char>(byte));
  return bytes;
}

}  // namespace gpuwhy
