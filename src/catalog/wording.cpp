#include "catalog/wording.h"

#include "model/text.h"

namespace gpuwhy {
namespace {

struct Filled {
  std::string text;
  bool complete = true;
};

Filled fill(std::string_view wording, const Captures& values, bool for_shell) {
  Filled result;
  while (!wording.empty()) {
    const char open = wording.front();
    const auto close = open == '{' || open == '[' ? wording.find(open == '{' ? '}' : ']') : std::string_view::npos;
    if (close == std::string_view::npos) {
      result.text += open;
      wording.remove_prefix(1);
      continue;
    }
    const auto inner = wording.substr(1, close - 1);
    wording.remove_prefix(close + 1);
    if (open == '[') {
      if (const auto part = fill(inner, values, for_shell); part.complete) result.text += part.text;
      continue;
    }
    const auto bar = inner.find('|');
    const auto value = capture(values, CaptureName(inner.substr(0, bar)));
    // Quoting does not keep a program from taking a value for an option.
    if (!value.empty() && !(for_shell && value.starts_with('-'))) {
      result.text += for_shell ? shell_quote(value) : std::string(value);
    } else if (bar != std::string_view::npos) {
      result.text += inner.substr(bar + 1);
    } else {
      result.complete = false;
    }
  }
  return result;
}

}  // namespace

std::string fill_text(std::string_view wording, const Captures& values) { return fill(wording, values, false).text; }

std::string fill_command(std::string_view wording, const Captures& values) {
  const auto command = fill(wording, values, true);
  return command.complete ? command.text : "";
}

}  // namespace gpuwhy
