#include "read/exports/pasted_rows.h"

#include "read/exports/exported_log.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kNarrowestWrap = 40;
constexpr std::size_t kWidestWrap = 240;

bool is_border(char c) { return c == '|' || c == '+'; }

/// A progress bar is drawn as wide as the terminal, and so are rules and some tables.
bool is_drawn_whole(std::string_view row, std::string_view next) {
  if (row.ends_with(']') && contains(row, "%|")) return true;
  const bool is_boxed = is_border(row.front()) && is_border(row.back());
  if (is_boxed && (is_border(next.front()) || trim(next).empty())) return true;
  const auto rule = next.substr(is_border(next.front()) ? 1 : 0);
  const bool next_is_rule = rule.starts_with("====") || rule.starts_with("----");
  if (next_is_rule && !contains(row, rule.substr(0, 4))) return true;
  return !is_alnum(row.front()) && row.front() != ' ' && row.front() != next.front() &&
         row.find_first_not_of(row.front()) == std::string_view::npos;
}

bool closes_bracket(std::string_view text) {
  const auto first = text.find_first_of("()[]{}");
  return first != std::string_view::npos && contains(")]}", text.substr(first, 1));
}

}  // namespace

PastedRows::PastedRows(std::string_view text) {
  constexpr std::size_t kTab = 8;
  const auto is_special = [](char c) { return static_cast<signed char>(c) < ' '; };
  while (!text.empty() && width_ <= kWidestWrap) {
    Row& row = rows_.emplace_back(Row{take_line(text)});
    row.characters = row.columns = row.text.size();
    is_trimmed_ = is_trimmed_ && !row.text.ends_with(' ');
    if (std::ranges::count_if(row.text, is_special) > 0) {
      row.characters = row.columns = 0;
      for (const char c : row.text) {
        if ((static_cast<unsigned char>(c) & 0xc0U) == 0x80) continue;
        ++row.characters;
        row.columns = c == '\r' ? 0 : row.columns + (c == '\t' ? kTab - row.columns % kTab : 1);
      }
    }
    width_ = std::max(width_, std::min(row.characters, row.columns));
  }
  const auto is_aligned = [&](const Row& row) { return row.columns == width_ && contains(row.text, "  "); };
  const auto aligned = static_cast<std::size_t>(std::ranges::count_if(rows_, is_aligned));
  const bool is_table = aligned > 2 && aligned + 2 >= rows_.size();
  if (width_ < kNarrowestWrap || width_ > kWidestWrap || is_table) rows_.clear();
}

bool PastedRows::fills(std::size_t i) const {
  return rows_[i].characters == width_ || rows_[i].columns == width_ || rows_[i].text.size() == width_;
}

std::size_t PastedRows::first_word(std::size_t i) const {
  return std::min(rows_[i].text.find(' '), rows_[i].text.size());
}

bool PastedRows::is_full(std::size_t i, Wrap wrap) const {
  const auto row = rows_[i].text;
  const auto next = rows_[i + 1].text;
  if (next.empty() || row.empty()) return false;
  bool full = fills(i);
  if (wrap == Wrap::anywhere) {
    full = full || (is_trimmed_ && rows_[i].columns + 1 == width_ && looks_broken(i));
  } else if (wrap == Wrap::after_blanks && !row.ends_with(' ')) {
    full = full && !contains(row, " ");
  } else if (wrap == Wrap::at_blanks && (is_blank(next.front()) || (!full && first_word(i + 1) >= width_))) {
    full = false;
  } else {
    full = std::max(rows_[i].columns, row.size()) + 1 + first_word(i + 1) > width_;
  }
  return full && !is_drawn_whole(row, next);
}

bool PastedRows::looks_broken(std::size_t i) const {
  const auto row = rows_[i].text;
  const auto next = rows_[i + 1].text;
  // The rows of an aligned table are all of one length.
  if (next.size() == row.size() && contains(row, "  ")) return false;
  if (is_border(row.front()) && !is_border(next.front()) && is_border(next.back())) return true;
  if (next.size() > 1 && next[0] == ' ' && is_letter(next[1]) && !is_upper(next[1])) return true;
  const bool starts_small = is_digit(next.front()) || (is_letter(next.front()) && !is_upper(next.front()));
  // A list or a dictionary that is printed over several lines is indented.
  const bool goes_on = !is_blank(next.front()) && (trim(row).ends_with(',') || closes_bracket(next));
  return starts_small || contains(".,:;/_<'", next.substr(0, 1)) || (goes_on && trim(next).size() > 2);
}

std::string PastedRows::shape(std::size_t i, std::size_t length) const {
  std::string found;
  for (const char c : trim(rows_[i].text)) {
    if (found.size() == length) break;
    if (!is_digit(c) || !found.ends_with('0')) found += is_digit(c) ? '0' : c;
  }
  return found.size() > 4 && std::ranges::any_of(found, is_alnum) ? found : "";
}

bool PastedRows::start_alike(std::size_t i) const {
  constexpr std::size_t kCompared = 7;
  const auto alike = [](char a, char b) { return a == b || (is_digit(a) && is_digit(b)); };
  const auto own = rows_[i].text.substr(0, kCompared);
  if (std::ranges::any_of(own, is_alnum) && std::ranges::equal(own, rows_[i + 1].text.substr(0, kCompared), alike))
    return true;
  // The rows of a list may differ at their start, and agree in most other columns.
  const auto row = rows_[i].text;
  const auto next = rows_[i + 1].text;
  std::size_t same = 0;
  for (std::size_t column = 0; column < std::min(row.size(), next.size()); ++column) {
    if (row[column] == next[column] && is_letter(row[column])) ++same;
  }
  if (3 * same > row.size()) return true;
  const std::string opening = shape(i);
  return !opening.empty() && opening == shape(i + 1);
}

bool PastedRows::is_among_its_like(std::size_t i) const {
  const std::string own = shape(i);
  const auto start = rows_[i].text.substr(rows_[i].text.starts_with('[') ? 1 : 0);
  const bool has_clock = parse_stamp(start).has_value();
  return has_clock && ((i >= 2 && shape(i - 2) == own) || (i + 2 < rows_.size() && shape(i + 2) == own));
}

std::string_view PastedRows::joint(std::size_t i, Wrap wrap) const {
  if (wrap != Wrap::at_blanks) return wrap == Wrap::anywhere && !fills(i) ? " " : "";
  // A word that is longer than the width is broken anywhere.
  const auto row = rows_[i].text;
  const std::size_t word = row.size() - (row.rfind(' ') + 1) + first_word(i + 1);
  return fills(i) && word > width_ ? "" : " ";
}

std::set<std::string> PastedRows::openings(Wrap wrap) const {
  std::set<std::string> shapes;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (i == 0 || !is_full(i - 1, wrap)) shapes.insert(shape(i));
  }
  shapes.erase("");
  return shapes;
}

Wrap PastedRows::likely_wrap() const {
  // Like lines break at one place, and count once.
  std::set<std::string> exact;
  std::set<std::string> with_blank;
  std::set<std::string> short_of_it;
  std::optional<std::set<std::string>> line_starts;
  for (std::size_t i = 0; i + 1 < rows_.size(); ++i) {
    const auto row = rows_[i].text;
    if (2 * row.size() < width_ || start_alike(i)) continue;
    const bool blank_at_break = row.ends_with(' ') || rows_[i + 1].text.starts_with(' ');
    if (row.ends_with(' ') && is_full(i, Wrap::after_blanks)) {
      with_blank.insert(shape(i + 1, width_));
    } else if (fills(i)) {
      if (!is_full(i, Wrap::anywhere)) continue;
      if (blank_at_break || (contains(row, " ") && joint(i, Wrap::at_blanks) == " "))
        exact.insert(shape(i + 1, width_));
    } else if (is_full(i, Wrap::at_blanks) && looks_broken(i)) {
      if (!line_starts) line_starts = openings(Wrap::at_blanks);
      if (!line_starts->contains(shape(i + 1))) short_of_it.insert(shape(i + 1, width_));
    }
  }
  if (with_blank.size() > exact.size() && 2 * with_blank.size() > short_of_it.size()) return Wrap::after_blanks;
  return 2 * short_of_it.size() > exact.size() ? Wrap::at_blanks : Wrap::anywhere;
}

}  // namespace gpuwhy
