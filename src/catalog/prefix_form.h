#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The language in which a prefix is written, such as "[rank{rank}]:". docs/extending.md describes it.
namespace gpuwhy {

/// What decides where a piece of a form ends.
enum class FormShape : std::uint8_t {
  literal,
  choice,
  spaces,      ///< One or more.
  last_space,  ///< One, or the end of the line.
  blanks,      ///< Any number of spaces and tabs.
  nothing,
  end,
  digits,
  decimal,
  capital,
  letters,
  alphanumerics,
  name,
  module,
  path,
  tag,
  place,
  folder,
  word,
  text,
  clock,
  date,
  time,
  yearless_time
};

/// What a piece must be beyond its shape, and what it says of the line.
enum class FormMeaning : std::uint8_t {
  none,
  message,
  time,
  syslog_time,
  dmesg_time,
  ctime,
  clock,
  uptime,
  uptime_us,
  level,
  upper_level,
  level_letter,
  priority,
  host,
  numbered_host,
  rank,
  task,
  pid,
  repeats,
  name,
  logger,
  module,
  exception,
  tag,
  replica,
  pod,
  place
};

/// One piece of a form: literal text, spaces, or a field in braces.
struct FormStep {
  FormShape shape = FormShape::literal;
  FormMeaning meaning = FormMeaning::none;
  char closer = '\0';                ///< Of the bracket that a word or text stands in, and cannot leave.
  std::size_t longest = 160;         ///< In bytes.
  std::string text;                  ///< The literal; for a word or text, the literal that ends it.
  std::vector<std::string> choices;  ///< The longest first.

  /// Whether both take the same bytes from any line.
  [[nodiscard]] bool same_shape(const FormStep& other) const;
};

using FormSteps = std::vector<FormStep>;
inline constexpr std::size_t kMostFormSteps = 48;

/// Throws std::invalid_argument, with a sentence for the form's author.
FormSteps parse_form(std::string_view form);

}  // namespace gpuwhy
