#include "read/date_column.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace gpuwhy {
namespace {

constexpr std::size_t kLongestDate = 60;

/// A spreadsheet's 1.77259E+12 has lost the time, so a number with an exponent is none.
std::optional<double> plain_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, std::chars_format::fixed);
  return error == std::errc() && end == text.end() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// A spreadsheet counts days from the end of 1899.
std::optional<Stamp> serial_date(std::string_view text) {
  constexpr double kDayOf1970 = 25569;
  constexpr double kDayOf2000 = 36526;
  constexpr double kDayOf2100 = 73051;
  const double days = plain_number(text).value_or(0);
  if (days < kDayOf2000 || days > kDayOf2100 || !contains(text, ".")) return std::nullopt;
  return Stamp{std::round((days - kDayOf1970) * kDay)};
}

/// "24.02.2026 07:27", "2/24/26 7:27 AM" or "24-Feb-2026 07:27". Dots are only used with the day first.
std::optional<Stamp> local_date(std::string_view text, bool day_first) {
  constexpr int kCentury = 2000;
  Cursor at(text);
  const auto first = at.digits(1, 2);
  const auto mark = at.take(1);
  const auto second = at.take_while(is_alnum);
  if (!first || second.empty() || (mark != "/" && mark != "." && mark != "-") || !at.eat(mark)) return std::nullopt;
  auto year = at.digits(4, 4);
  if (!year) year = at.digits(2, 2);
  at.eat(",");
  if (!year || at.blanks() == 0) return std::nullopt;
  if (*year < 100) *year += kCentury;
  std::string clock(at.rest());
  for (char& c : clock) c = is_letter(c) ? static_cast<char>(c & ~' ') : c;
  if (const auto narrow = clock.find("\u202f"); narrow != std::string::npos) clock.replace(narrow, 3, " ");
  if (is_letter(second.front())) return parse_stamp(fmt::format("{} {} {} {}", *first, second, *year, clock));
  if (day_first || mark == ".") return parse_stamp(fmt::format("{}-{}-{} {}", *year, second, *first, clock));
  return parse_stamp(fmt::format("{}-{}-{} {}", *year, *first, second, clock));
}

/// The time from the earliest stamp to the latest.
double span_of(const std::vector<std::optional<Stamp>>& stamps) {
  When all;
  for (const auto& stamp : stamps) all.widen(When::at(stamp));
  return all.earliest && all.latest ? all.latest->seconds - all.earliest->seconds : 0;
}

}  // namespace

std::optional<Stamp> parse_time_value(std::string_view text) {
  constexpr double kYear2001 = 1e9;
  constexpr double kYear2128 = 5e9;
  auto seconds = plain_number(text);
  if (!seconds) return parse_stamp(text);
  for (int unit = 0; unit < 3 && *seconds >= kYear2128; ++unit) *seconds /= 1000;
  return *seconds >= kYear2001 && *seconds < kYear2128 ? std::optional(Stamp{*seconds, 0}) : std::nullopt;
}

void DateColumn::add(std::string_view cell) {
  cell = trim(cell).substr(0, kLongestDate);
  auto plain = parse_time_value(cell);
  if (!plain) plain = serial_date(cell);
  const auto by_day = plain ? plain : local_date(cell, true);
  const auto by_month = plain ? plain : local_date(cell, false);
  day_first_.stamps.push_back(by_day);
  month_first_.stamps.push_back(by_month);
  if (cell.empty()) return;
  ++filled_;
  if (by_day) ++day_first_.understood;
  if (by_month) ++month_first_.understood;
  if (!by_day && !by_month && first_unknown_.empty()) first_unknown_ = cell;
  if (by_day && by_month && by_day->seconds != by_month->seconds && first_ambiguous_.empty()) first_ambiguous_ = cell;
}

ColumnTimes DateColumn::finish() && {
  // Read in the wrong order, the next day is a month later.
  constexpr double kLongestSure = 14 * kDay;
  const double by_day = span_of(day_first_.stamps);
  const double by_month = span_of(month_first_.stamps);
  const bool both_fit = day_first_.understood == month_first_.understood;
  Reading& best =
      (both_fit ? by_day < by_month : day_first_.understood > month_first_.understood) ? day_first_ : month_first_;
  ColumnTimes times{std::move(best.stamps)};
  const bool one_day = by_day == by_month && by_day < kDay;
  const bool sure = !one_day && std::min(by_day, by_month) < kLongestSure;
  if (best.understood < filled_) {
    times.problem = first_unknown_.empty() ? "has both day/month and month/day dates"
                                           : fmt::format("has a time that is not understood ({})", first_unknown_);
    times.incomplete = true;
  } else if (both_fit && !first_ambiguous_.empty() && !sure) {
    times.problem = fmt::format("has dates that could be day/month or month/day ({}), so {}", first_ambiguous_,
                                one_day ? "only its times of day were used" : "its order in time is not known");
    times.dated = false;
    times.incomplete = !one_day;
    if (!one_day) times.stamps.assign(times.stamps.size(), std::nullopt);
  }
  if (!times.problem.empty()) times.problem += ": save the times as 2026-03-24 03:12:41";
  return times;
}

}  // namespace gpuwhy
