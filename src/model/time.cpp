#include "model/time.h"

#include <date/date.h>
#include <fmt/core.h>

#include <array>
#include <cmath>

namespace gpuwhy {
namespace {

constexpr int kLeapYear = 2000;  // Stands in for a missing year, so that 29 February parses.

std::optional<double> midnight(int year, int month, int day) {
  if (year < 1970 || month > 12 || day > 31) return std::nullopt;
  const auto civil = date::year(year) / month / day;
  if (!civil.ok()) return std::nullopt;
  return date::sys_days(civil).time_since_epoch().count() * kDay;
}

/// A time that came as a number may be any number, and a date has a year of four digits.
double within_calendar(double seconds) {
  constexpr double kYear1 = -62'135'596'800;
  constexpr double kEndOf9999 = 253'402'300'799;
  return std::isnan(seconds) ? 0 : std::clamp(seconds, kYear1, kEndOf9999);
}

date::year_month_day date_of(double seconds) {
  return date::sys_days(date::days(static_cast<int>(std::floor(within_calendar(seconds) / kDay))));
}

template <std::size_t N>
std::optional<int> take_name(Cursor& cursor, const std::array<std::string_view, N>& names) {
  if (is_letter(cursor.peek(3))) return std::nullopt;
  for (std::size_t i = 0; i < N; ++i) {
    if (cursor.eat(names[i])) return static_cast<int>(i) + 1;
  }
  return std::nullopt;
}

std::optional<int> take_month(Cursor& cursor) {
  static constexpr std::array<std::string_view, 12> kMonths{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                            "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  if (is_upper(cursor.peek())) return take_name(cursor, kMonths);
  Cursor numbered = cursor;
  const auto month = numbered.digits(1, 2);
  if (!month || !(numbered.eat("月") || numbered.eat("월"))) return std::nullopt;
  cursor = numbered;
  return month;
}

std::optional<double> take_clock(Cursor& cursor) {
  const auto hour = cursor.digits(1, 2);
  if (!hour || *hour > 23 || !cursor.eat(":")) return std::nullopt;
  const auto minute = cursor.digits(2, 2);
  if (!minute || *minute > 59) return std::nullopt;
  double seconds = *hour * kHour + *minute * kMinute;
  if (cursor.peek() == ':' && is_digit(cursor.peek(1))) {
    cursor.take(1);
    seconds += cursor.digits(2, 2).value_or(0);
    if (is_digit(cursor.peek(1)) && (cursor.eat(".") || cursor.eat(","))) seconds += cursor.fraction();
  }
  if (*hour == 12 && cursor.eat(" AM")) return seconds - 12 * kHour;
  if (cursor.eat(" PM") && *hour < 12) return seconds + 12 * kHour;
  cursor.eat(" AM");
  return seconds;
}

std::optional<std::int16_t> take_zone(Cursor& cursor) {
  if (cursor.eat("Z") || cursor.eat(" UTC") || cursor.eat(" GMT")) return 0;
  Cursor zone = cursor;
  zone.eat(" ");
  const int sign = zone.peek() == '-' ? -1 : 1;
  if (!zone.eat("+") && !zone.eat("-")) return std::nullopt;
  auto offset = zone.digits(4, 4);
  if (const auto hours = offset ? std::nullopt : zone.digits(2, 2); hours && zone.eat(":")) {
    offset = *hours * 100 + zone.digits(2, 2).value_or(0);
  } else if (Cursor year = zone; hours && cursor.peek() == ' ' && year.eat(" ") && year.digits(4, 4) && year.done()) {
    offset = *hours * 100;  // As date prints a zone that has no name: 18:17:03 +08 2020.
  }
  if (!offset || *offset > 1400) return std::nullopt;
  cursor = zone;
  return static_cast<std::int16_t>(sign * (*offset / 100 * 60 + *offset % 100));
}

std::optional<int> take_year(Cursor& cursor) {
  Cursor after = cursor;
  after.blanks();
  const auto year = after.digits(4, 4);
  if (!year || *year < 1970 || *year > 2200 || is_alnum(after.peek()) || after.peek() == '-') return std::nullopt;
  cursor = after;
  return year;
}

std::optional<Stamp> take_numeric(Cursor& cursor) {
  const auto year = cursor.digits(4, 4);
  if (!year || !(cursor.eat("-") || cursor.eat("/"))) return std::nullopt;
  const auto month = cursor.digits(1, 2);
  if (!month || !(cursor.eat("-") || cursor.eat("/"))) return std::nullopt;
  const auto day = cursor.digits(1, 2);
  if (!day || !(cursor.eat("T") || cursor.eat(" ") || cursor.eat("_") || cursor.eat(":"))) return std::nullopt;
  const auto start = midnight(*year, *month, *day);
  const auto clock = take_clock(cursor);
  if (!start || !clock) return std::nullopt;
  return Stamp{*start + *clock, take_zone(cursor)};
}

std::optional<Stamp> take_named(Cursor& cursor) {
  static constexpr std::array<std::string_view, 7> kDays{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
  if (is_upper(cursor.peek()) && take_name(cursor, kDays)) {
    cursor.eat(",");
    cursor.blanks();
    if (Cursor numeric = cursor; const auto stamp = take_numeric(numeric)) {
      cursor = numeric;
      return stamp;
    }
  }
  auto month = take_month(cursor);
  if (month) cursor.blanks();
  const auto day = cursor.digits(1, 2);
  if (!month && day && cursor.blanks() > 0) month = take_month(cursor);
  if (!month || !day) return std::nullopt;
  cursor.eat(",");
  auto year = take_year(cursor);
  if (year && !cursor.eat(" @")) cursor.eat(",");  // Kibana's "Mar 4, 2026 @ 03:12:41.000".
  cursor.blanks();
  const auto clock = take_clock(cursor);
  if (!clock) return std::nullopt;
  const auto zone = take_zone(cursor);
  if (!year) year = take_year(cursor);
  const auto start = midnight(year.value_or(kLeapYear), *month, *day);
  if (!start) return std::nullopt;
  return Stamp{*start + *clock, zone, year.has_value()};
}

}  // namespace

std::optional<Stamp> take_stamp(Cursor& cursor) {
  Cursor attempt = cursor;
  const bool numeric = is_digit(cursor.peek()) && is_digit(cursor.peek(2));
  const auto stamp = numeric ? take_numeric(attempt) : take_named(attempt);
  if (stamp) cursor = attempt;
  return stamp;
}

std::optional<Stamp> take_time_of(Cursor& cursor, int month, int day) {
  const auto start = midnight(kLeapYear, month, day);
  const auto clock = start && cursor.eat(" ") ? take_clock(cursor) : std::nullopt;
  if (!clock) return std::nullopt;
  return Stamp{*start + *clock, std::nullopt, false};
}

std::optional<Stamp> parse_stamp(std::string_view text) {
  Cursor cursor(trim(text));
  return take_stamp(cursor);
}

Stamp with_year_before(Stamp stamp, double limit) {
  const auto civil = date_of(stamp.seconds);
  const double clock = std::fmod(stamp.seconds, kDay);
  for (auto year = date_of(limit).year();; --year) {
    stamp.seconds = date::sys_days(year / civil.month() / civil.day()).time_since_epoch().count() * kDay + clock;
    if (stamp.seconds <= limit) break;
  }
  stamp.has_year = true;
  return stamp;
}

std::optional<double> parse_elapsed(std::string_view text) {
  const auto parts = split(text, "-");
  const auto days = parts.size() == 2 ? to_int(parts.front()) : 0;
  double seconds = 0;
  for (const auto part : split(parts.back(), ":")) {
    const auto value = to_int(part);
    if (!value) return std::nullopt;
    seconds = seconds * 60 + *value;
  }
  if (!days || !contains(text, ":") || text.size() > 20) return std::nullopt;
  return *days * kDay + seconds;
}

std::string format_time(double seconds) {
  const std::chrono::seconds whole(static_cast<std::int64_t>(within_calendar(seconds)));
  return date::format("%FT%T", date::sys_seconds(whole));
}

std::string format_zone(int minutes) {
  return fmt::format("{}{:02}:{:02}", minutes < 0 ? '-' : '+', std::abs(minutes) / 60, std::abs(minutes) % 60);
}

std::string format_duration(double seconds) {
  if (seconds < 2 * kMinute) return fmt::format("{:.0f} s", seconds);
  if (seconds < 2 * kHour) return fmt::format("{:.0f} min", seconds / kMinute);
  if (seconds < 10 * kHour) return fmt::format("{:.2g} h", seconds / kHour);
  if (seconds < 2 * kDay) return fmt::format("{:.0f} h", seconds / kHour);
  return fmt::format("{:.0f} days", seconds / kDay);
}

}  // namespace gpuwhy
