#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/time.h"

namespace gpuwhy {

/// A value that is a time in only one way: a date that logs print, or the seconds since 1970 in any unit down to
/// nanoseconds.
std::optional<Stamp> parse_time_value(std::string_view text);

/// The times of a table's rows.
struct ColumnTimes {
  std::vector<std::optional<Stamp>> stamps;
  bool dated = true;        ///< False where the stamps give the order and the intervals, but the day is not known.
  std::string problem;      ///< In words for the user.
  bool incomplete = false;  ///< Even the order or the intervals are not known.
};

/// Reads a column of times that a spreadsheet may have rewritten. Whether 03/04 is in March or April is decided from
/// all the cells together, and never guessed.
class DateColumn {
 public:
  void add(std::string_view cell);
  ColumnTimes finish() &&;

 private:
  struct Reading {
    std::vector<std::optional<Stamp>> stamps;
    std::size_t understood = 0;
  };

  Reading day_first_;
  Reading month_first_;
  std::size_t filled_ = 0;
  std::string first_ambiguous_;
  std::string first_unknown_;
};

}  // namespace gpuwhy
