#include "catalog/prefix_form.h"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "model/cursor.h"

namespace gpuwhy {
namespace {

struct FormField {
  std::string_view name;
  FormShape shape;
  FormMeaning meaning = FormMeaning::none;
};

constexpr auto kFormFields = std::to_array<FormField>({
    {"time", FormShape::time, FormMeaning::time},
    {"syslog_time", FormShape::time, FormMeaning::syslog_time},
    {"dmesg_time", FormShape::time, FormMeaning::dmesg_time},
    {"ctime", FormShape::time, FormMeaning::ctime},
    {"yearless_time", FormShape::yearless_time, FormMeaning::time},
    {"clock", FormShape::clock, FormMeaning::clock},
    {"date", FormShape::date},
    {"uptime", FormShape::decimal, FormMeaning::uptime},
    {"uptime_us", FormShape::digits, FormMeaning::uptime_us},
    {"level", FormShape::letters, FormMeaning::level},
    {"LEVEL", FormShape::letters, FormMeaning::upper_level},
    {"level_letter", FormShape::capital, FormMeaning::level_letter},
    {"priority", FormShape::alphanumerics, FormMeaning::priority},
    {"host", FormShape::name, FormMeaning::host},
    {"numbered_host", FormShape::name, FormMeaning::numbered_host},
    {"rank", FormShape::digits, FormMeaning::rank},
    {"task", FormShape::digits, FormMeaning::task},
    {"pid", FormShape::digits, FormMeaning::pid},
    {"repeats", FormShape::digits, FormMeaning::repeats},
    {"number", FormShape::digits},
    {"name", FormShape::name, FormMeaning::name},
    {"logger", FormShape::name, FormMeaning::logger},
    {"module", FormShape::module, FormMeaning::module},
    {"exception", FormShape::name, FormMeaning::exception},
    {"replica", FormShape::name, FormMeaning::replica},
    {"pod", FormShape::text, FormMeaning::pod},
    {"tag", FormShape::tag, FormMeaning::tag},
    {"place", FormShape::place, FormMeaning::place},
    {"path", FormShape::path},
    {"folder", FormShape::folder},
    {"word", FormShape::word},
    {"text", FormShape::text},
    {"blanks", FormShape::blanks},
    {"message", FormShape::nothing, FormMeaning::message},
    {"end", FormShape::end},
});

/// What stands between braces: "rank", "text:40" or "stdout|stderr".
FormStep parse_form_field(std::string_view inside) {
  if (contains(inside, "|")) {
    FormStep step{.shape = FormShape::choice};
    Cursor at(inside);
    while (const auto choice = at.until("|", inside.size())) step.choices.emplace_back(*choice);
    step.choices.emplace_back(at.rest());
    std::ranges::stable_sort(step.choices, std::greater{}, &std::string::size);
    return step;
  }
  const auto name = inside.substr(0, inside.find(':'));
  const auto* field = std::ranges::find(kFormFields, name, &FormField::name);
  if (field == kFormFields.end()) {
    std::vector<std::string_view> known(kFormFields.size());
    std::ranges::transform(kFormFields, known.begin(), &FormField::name);
    throw std::invalid_argument(fmt::format("unknown field '{}'; expected one of: {}", name, fmt::join(known, ", ")));
  }
  FormStep step{.shape = field->shape, .meaning = field->meaning};
  if (name.size() < inside.size()) {
    const int longest = to_int(inside.substr(name.size() + 1)).value_or(0);
    if (longest < 1 || longest > 1000) throw std::invalid_argument("a field's length is a number from 1 to 1000");
    step.longest = static_cast<std::size_t>(longest);
  }
  return step;
}

/// The text up to the next field.
std::string take_form_literal(Cursor& at) {
  std::string literal;
  while (!at.done() && (at.peek() != '{' || at.peek(1) == '{')) literal += at.eat("{{") ? "{" : at.take(1);
  return literal;
}

void add_form_literal(FormSteps& steps, std::string_view literal, bool ends_form) {
  for (Cursor at(literal); !at.done();) {
    if (at.peek() == ' ' && at.peek(1) != ' ') {
      at.take(1);
      steps.push_back({.shape = ends_form && at.done() ? FormShape::last_space : FormShape::spaces});
    } else {
      const auto text = at.peek() == ' ' ? at.take(1) : at.take_while([](char c) { return c != ' '; });
      steps.push_back({.text = std::string(text)});
    }
  }
}

char closer_after(std::string_view literal, char closer) {
  for (const char c : literal) {
    if (c == closer) closer = '\0';
    if (c == '[') closer = ']';
    if (c == '(') closer = ')';
  }
  return closer;
}

void check_form_steps(const FormSteps& steps) {
  const auto is_time = [](const FormStep& step) {
    return step.shape == FormShape::time || step.shape == FormShape::yearless_time;
  };
  if (steps.empty()) throw std::invalid_argument("it is empty");
  if (steps.size() > kMostFormSteps) {
    throw std::invalid_argument(fmt::format("it has more than {} pieces; write it as two prefixes", kMostFormSteps));
  }
  if (std::ranges::count_if(steps, is_time) > 1) throw std::invalid_argument("it has two times");
  if (std::ranges::count(steps, FormMeaning::message, &FormStep::meaning) > 1) {
    throw std::invalid_argument("it has two messages");
  }
}

}  // namespace

bool FormStep::same_shape(const FormStep& other) const {
  return shape == other.shape && closer == other.closer && text == other.text && choices == other.choices &&
         (shape != FormShape::text || longest == other.longest);
}

FormSteps parse_form(std::string_view form) {
  FormSteps steps;
  char closer = '\0';
  Cursor at(form);
  for (std::string literal = take_form_literal(at);;) {
    add_form_literal(steps, literal, at.done());
    closer = closer_after(literal, closer);
    if (!at.eat("{")) break;
    const auto inside = at.until("}", form.size());
    if (!inside) throw std::invalid_argument("a '{' is not closed; write '{{' for the character itself");
    FormStep& step = steps.emplace_back(parse_form_field(*inside));
    literal = take_form_literal(at);
    if (step.shape == FormShape::text && literal.empty()) {
      throw std::invalid_argument("{text} must be followed by the characters that end it");
    }
    if (step.shape == FormShape::text || step.shape == FormShape::word) {
      step.text = step.shape == FormShape::text ? literal : literal.substr(0, literal.find(' '));
      step.closer = closer;
    }
  }
  check_form_steps(steps);
  return steps;
}

}  // namespace gpuwhy
