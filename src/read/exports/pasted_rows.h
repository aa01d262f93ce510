#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gpuwhy {

/// Where a long line is broken.
enum class Wrap : std::uint8_t {
  anywhere,      ///< At the last column, as a terminal does it.
  after_blanks,  ///< After a blank, which stays, as fold -s and flowed mail do it.
  at_blanks,     ///< In place of a blank.
};

/// The rows of a text that may have been wrapped. None is longer than the width, so the longest tells it.
class PastedRows {
 public:
  /// It has no rows where the text is too wide or too narrow to have been wrapped.
  explicit PastedRows(std::string_view text);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] std::string_view operator[](std::size_t i) const { return rows_[i].text; }
  [[nodiscard]] std::size_t width() const { return width_; }
  /// Whether no row ends in a blank, as where the copy from a terminal dropped them.
  [[nodiscard]] bool is_trimmed() const { return is_trimmed_; }

  /// The start of a row without its numbers, which the lines of one logger share. Nothing for mere punctuation.
  [[nodiscard]] std::string shape(std::size_t i, std::size_t length = 7) const;

  // These are about a row that is not the last, and the one after it.
  /// Whether the row had no room for what the next begins with.
  [[nodiscard]] bool is_full(std::size_t i, Wrap wrap) const;
  /// Whether the row ends, or the next begins, as the middle of a line does.
  [[nodiscard]] bool looks_broken(std::size_t i) const;
  [[nodiscard]] bool start_alike(std::size_t i) const;
  /// Whether the row starts with a clock, as the one two rows away does.
  [[nodiscard]] bool is_among_its_like(std::size_t i) const;
  /// What stood between them, if they were one line.
  [[nodiscard]] std::string_view joint(std::size_t i, Wrap wrap) const;

  /// The shapes of the rows that follow a short one, and so certainly start a line.
  [[nodiscard]] std::set<std::string> openings(Wrap wrap) const;
  /// The way of wrapping that the ends of the rows fit best.
  [[nodiscard]] Wrap likely_wrap() const;

 private:
  struct Row {
    std::string_view text;
    std::size_t characters = 0;
    std::size_t columns = 0;  ///< On a terminal, where a tab takes several and a carriage return starts again.
  };

  [[nodiscard]] bool fills(std::size_t i) const;
  [[nodiscard]] std::size_t first_word(std::size_t i) const;

  std::vector<Row> rows_;
  std::size_t width_ = 0;
  bool is_trimmed_ = true;
};

}  // namespace gpuwhy
