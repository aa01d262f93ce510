#pragma once

#include <unordered_map>

#include "catalog/failure_words.h"
#include "read/line.h"

namespace gpuwhy {

/// The same for two messages that differ only in their numbers.
std::uint64_t shape_of(std::string_view message);

/// Learns from the lines that are neither known nor errors whether a file is a log, and whether its program works.
class OrdinaryLines {
 public:
  explicit OrdinaryLines(const FailureWords& words) : words_(words) {}

  /// Counts any line that is read.
  void count(const Line& line);
  /// Whether the line repeats an earlier one with other numbers, as a program's measurements of its work do.
  bool shows_work(const Line& line);
  /// Whether many of the lines have a logger's time or level before their words, or some show work.
  [[nodiscard]] bool are_a_log() const;

 private:
  struct Seen {
    std::size_t text = 0;
    std::optional<double> time;
  };

  const FailureWords& words_;
  std::unordered_map<std::uint64_t, Seen> by_shape_;
  std::int64_t lines_ = 0;
  std::int64_t logged_ = 0;
  std::int64_t working_ = 0;
};

}  // namespace gpuwhy
