#include "catalog/prefix_fields.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kMostDigits = 9;  // So many fit an int.

bool names_an_exception(std::string_view name) { return name.ends_with("Error") || name.ends_with("Exception"); }

/// A logger's name that cannot be the first word of a message: "root", "__main__", "a.b" or "a::b".
bool names_a_module(std::string_view name) {
  if (name == "root" || name.starts_with("__") || contains(name, "::")) return true;
  const auto dot = name.rfind('.');
  if (dot == std::string_view::npos || dot + 1 == name.size() || !is_letter(name[0])) return false;
  // A class is an exception, and so are the few that Python spells in small letters, such as socket.gaierror.
  return !is_upper(name[dot + 1]) && !is_digit(name[dot + 1]) && !name.ends_with("error") && !name.ends_with("timeout");
}

/// Compose numbers the containers of a service: "trainer-1", "trainer_1".
bool names_a_replica(std::string_view name) {
  return name.size() > 2 && is_digit(name.back()) && has(std::string_view("-_"), name[name.size() - 2]);
}

int value_of_digits(std::string_view digits) { return Cursor(digits).digits().value_or(0); }

}  // namespace

PrefixFields::PrefixFields(const PrefixWords& words)
    : words_(words.words.begin(), words.words.end()),
      letters_(words.letters.begin(), words.letters.end()),
      priorities_(words.priorities.begin(), words.priorities.end()),
      source_extensions_(words.source_extensions) {}

std::bitset<256> PrefixFields::first_bytes(const FormSteps& steps) const {
  const FormStep& first = steps[steps.size() > 1 && steps[0].meaning == FormMeaning::message ? 1 : 0];
  const bool letter = first.meaning == FormMeaning::level_letter;
  if (!letter && first.meaning != FormMeaning::upper_level) return first_bytes_of(first);
  std::bitset<256> bytes;
  for (const auto& entry : letter ? letters_ : words_) bytes.set(static_cast<unsigned char>(entry.first[0]));
  return bytes;
}

Level PrefixFields::level_of(FormMeaning meaning, std::string_view piece) const {
  char severity = '\0';
  if (meaning == FormMeaning::priority && is_digit(piece[0])) {
    // The higher bits of a priority's number are the facility.
    if (piece.size() > 3 || !std::ranges::all_of(piece, is_digit)) return Level::none;
    severity = static_cast<char>('0' + value_of_digits(piece) % 8);
    piece = {&severity, 1};
  }
  const int case_bit = meaning == FormMeaning::level ? 'a' - 'A' : 0;
  const auto same = [case_bit](char a, char b) { return (a | case_bit) == (b | case_bit); };
  const Levels& others = meaning == FormMeaning::level_letter ? letters_ : words_;
  for (const auto& [word, level] : meaning == FormMeaning::priority ? priorities_ : others) {
    if (word.size() == piece.size() && std::equal(word.begin(), word.end(), piece.begin(), same)) return level;
  }
  return Level::none;
}

bool PrefixFields::is_place(std::string_view piece) const {
  const auto file = piece.substr(0, piece.find(':'));
  const auto dot = file.rfind('.');
  return file.size() < piece.size() && dot != std::string_view::npos && has(source_extensions_, file.substr(dot + 1));
}

bool PrefixFields::accepts(const FormStep& step, std::string_view piece, const Stamp& stamp) const {
  if (piece.size() > step.longest) return false;
  switch (step.meaning) {
    case FormMeaning::syslog_time:
      return !stamp.has_year || stamp.zone.has_value();
    case FormMeaning::dmesg_time:
      return stamp.zone.has_value() && piece.size() > 19 && piece[19] == ',';
    case FormMeaning::ctime:
      return piece.size() > 4 && is_upper(piece[0]) && is_upper(piece[4]);
    case FormMeaning::uptime_us:
      return to_integer(piece).has_value();
    case FormMeaning::level:
    case FormMeaning::upper_level:
    case FormMeaning::level_letter:
    case FormMeaning::priority:
      return level_of(step.meaning, piece) != Level::none;
    case FormMeaning::host:
      return is_alnum(piece[0]) && level_of(FormMeaning::level, piece) == Level::none;
    case FormMeaning::tag:
      return level_of(FormMeaning::level, piece) == Level::none;
    case FormMeaning::numbered_host:
      return std::ranges::any_of(piece, is_digit) && !contains(piece, "Error");
    case FormMeaning::rank:
    case FormMeaning::task:
    case FormMeaning::pid:
      return piece.size() <= kMostDigits;
    case FormMeaning::repeats:
      return value_of_digits(piece) > 0;
    case FormMeaning::name:
      return !names_an_exception(piece);
    case FormMeaning::logger:
      return !is_upper(piece[0]) && !names_an_exception(piece);
    case FormMeaning::exception:
      return names_an_exception(piece);
    case FormMeaning::module:
      return names_a_module(piece);
    case FormMeaning::replica:
      return names_a_replica(piece);
    case FormMeaning::place:
      return is_place(piece);
    default:
      return true;
  }
}

unsigned PrefixFields::read(FormMeaning meaning, std::string_view piece, const Stamp& stamp, Line& line) const {
  switch (meaning) {
    case FormMeaning::time:
    case FormMeaning::syslog_time:
    case FormMeaning::dmesg_time:
    case FormMeaning::ctime:
      if (!line.stamp) line.stamp = stamp;
      return fact_bit(PrefixFact::time);
    case FormMeaning::clock:
      return fact_bit(PrefixFact::time);
    case FormMeaning::uptime: {
      Cursor at(piece);
      const int seconds = at.digits().value_or(0);
      at.eat(".");
      line.uptime = seconds + at.fraction();
      return 0;
    }
    case FormMeaning::uptime_us:
      line.uptime = static_cast<double>(to_integer(piece).value_or(0)) / 1e6;
      return 0;
    case FormMeaning::level:
    case FormMeaning::upper_level:
    case FormMeaning::level_letter:
    case FormMeaning::priority:
      line.level = std::max(line.level, level_of(meaning, piece));
      return fact_bit(PrefixFact::level);
    case FormMeaning::host:
    case FormMeaning::numbered_host:
      if (!line.system || piece != "localhost") line.host = piece;
      return fact_bit(PrefixFact::host);
    case FormMeaning::rank:
      line.rank = value_of_digits(piece);
      return fact_bit(PrefixFact::rank);
    case FormMeaning::task:
      line.task = value_of_digits(piece);
      return fact_bit(PrefixFact::task);
    case FormMeaning::pid:
      line.pid = value_of_digits(piece);
      return fact_bit(PrefixFact::pid);
    case FormMeaning::replica:
    case FormMeaning::pod:
    case FormMeaning::tag:
      line.service = piece;
      return 0;
    case FormMeaning::repeats:
      line.repeats = value_of_digits(piece);
      return 0;
    default:
      return 0;
  }
}

}  // namespace gpuwhy
