// A paste whose long lines were broken at a fixed width. Any text has a longest line, so rows are joined only where
// the text as a whole shows the wrapping, and never where that would hide a line that the catalogue knows.
#include <set>

#include "catalog/match.h"
#include "read/exports/containers.h"
#include "read/exports/pasted_rows.h"
#include "read/line.h"
#include "read/scanner.h"

namespace gpuwhy {
namespace {

class BreakFinder {
 public:
  BreakFinder(const PastedRows& rows, Wrap wrap, const Routes& routes) : rows_(rows), wrap_(wrap), routes_(routes) {}

  /// For each row, whether the next continues it. Nothing where the text does not show that it was wrapped this way.
  std::vector<bool> find() {
    std::vector<std::size_t> full;
    std::size_t all_full = 0;
    for (std::size_t i = 0; i + 1 < rows_.size(); ++i) {
      if (!rows_.is_full(i, wrap_)) continue;
      ++all_full;
      if (!rows_.start_alike(i)) full.push_back(i);
    }
    if (!shows_breaks(full, all_full)) return {};
    openings_ = rows_.openings(wrap_);
    std::erase_if(full, [&](std::size_t i) { return starts_a_line(i); });

    std::vector<bool> breaks(rows_.size());
    std::erase_if(full, [&](std::size_t i) {
      breaks[i] = wrap_ == Wrap::after_blanks || !hides_a_line(i, i == 0 || !breaks[i - 1]);
      return !breaks[i];
    });
    if (!shows_breaks(full, all_full)) return {};
    // Two rows inside one line may start alike by chance.
    for (std::size_t i = 1; i + 1 < rows_.size(); ++i) {
      if (breaks[i - 1] && rows_.is_full(i, wrap_) && rows_.start_alike(i) && !starts_a_line(i)) breaks[i] = true;
    }
    return breaks;
  }

  /// How many of the breaks are inside a phrase or a frame, which shows that the rows were joined in the right way.
  [[nodiscard]] std::size_t proofs(const std::vector<bool>& breaks) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < breaks.size(); ++i) {
      if (breaks[i] && (splits_an_anchor(i) || splits_a_frame(i))) ++count;
    }
    return count;
  }

 private:
  /// Terminals and mail use 72 to 80 columns. It takes more signs, on rows that are unlike each other, at another
  /// width, or where most full rows are whole lines.
  [[nodiscard]] bool shows_breaks(const std::vector<std::size_t>& full, std::size_t all_full) const {
    const std::size_t width = rows_.width();
    const bool is_usual =
        width == 80 || (wrap_ != Wrap::anywhere && width >= (wrap_ == Wrap::at_blanks ? 70 : 60) && width < 80);
    const std::size_t enough =
        (is_usual ? 1U : 2U) + (wrap_ == Wrap::at_blanks ? 1U : 0U) + (2 * full.size() < all_full ? 2U : 0U);
    std::set<std::string> kinds;
    for (const std::size_t i : full) {
      const bool stops_at_blank = wrap_ == Wrap::after_blanks && rows_[i].ends_with(' ') &&
                                  (i + 2 == rows_.size() || !rows_.is_full(i + 1, wrap_));
      const bool lost_a_blank = wrap_ == Wrap::anywhere && !rows_.joint(i, wrap_).empty();
      const bool between_its_like = wrap_ == Wrap::at_blanks && rows_.is_among_its_like(i);
      if (stops_at_blank || between_its_like || (rows_.looks_broken(i) && !lost_a_blank))
        kinds.insert(rows_.shape(i, width));
      if (kinds.size() >= enough || splits_an_anchor(i) || splits_a_frame(i) || splits_a_failure(i)) return true;
    }
    return false;
  }

  /// Whether the row after this one is a line of its own, although this one is full.
  [[nodiscard]] bool starts_a_line(std::size_t i) const {
    static const Pattern python(R"(^(?:Traceback \(most|\s+File "|[\w.]+(?:Error|Exception|Interrupt)(?::|$)))");
    static const Pattern source_place(R"(^\S+\.(?:c|cc|cpp|cu|h):(?:\w+:)?\d+:(?: |$))");
    const auto row = rows_[i];
    const auto next = rows_[i + 1];
    if (next.starts_with('\0') && !row.ends_with('\0')) return true;
    if ((wrap_ == Wrap::after_blanks && row.ends_with(' ')) || splits_an_anchor(i) || splits_a_frame(i)) return false;
    if (openings_.contains(rows_.shape(i + 1)) || (is_frame(row) && next.starts_with("  "))) return true;
    const Line line = parse_line(routes_.catalog.prefixes, next, 0);
    if (line.command || ((line.stamp || line.uptime || line.rank) && !trim(row).ends_with(':'))) return true;
    if (wrap_ == Wrap::at_blanks && source_place.found_in(next)) return true;
    const bool in_word = wrap_ == Wrap::anywhere && is_alnum(row.back()) && is_alnum(next[0]) && !is_upper(next[0]);
    return !in_word && !trim(row).ends_with(':') && python.found_in(next);
  }

  [[nodiscard]] std::string joined(std::size_t i) const {
    return std::string(rows_[i]).append(rows_.joint(i, wrap_)).append(rows_[i + 1]);
  }

  static bool is_frame(std::string_view text) {
    static const Pattern frame(R"(File "[^"]+", line \d+, in \S+$)");
    return contains(text, "File \"") && frame.found_in(text);
  }

  [[nodiscard]] bool splits_a_frame(std::size_t i) const {
    return contains(rows_[i], "File ") && !is_frame(rows_[i]) && !is_frame(rows_[i + 1]) && is_frame(joined(i));
  }

  /// Whether a phrase that the catalogue looks for begins on this row and ends on the next.
  [[nodiscard]] bool splits_an_anchor(std::size_t i) const {
    constexpr std::size_t kShortestPhrase = 10;
    const std::string text = joined(i);
    std::vector<Hit> hits;
    find_anchors(routes_.catalog, text, hits);
    return std::ranges::any_of(hits, [&](const Hit& hit) {
      const std::size_t size = routes_.catalog.anchors[hit.literal].text.size();
      return size >= kShortestPhrase && hit.end + rows_[i + 1].size() > text.size() + 1 &&
             hit.end + 1 < rows_[i].size() + size;
    });
  }

  [[nodiscard]] std::set<std::size_t> signatures_of(std::string_view text) const {
    std::vector<Hit> hits;
    find_anchors(routes_.catalog, text, hits);
    const auto message = hits.empty() ? text : parse_line(routes_.catalog.prefixes, text, 0).message;
    std::set<std::size_t> found;
    for (const Hit& hit : hits) {
      for (const std::size_t index : routes_.by_anchor[hit.literal].signatures) {
        if (fits(routes_.catalog.signatures[index], message)) found.insert(index);
      }
    }
    return found;
  }

  /// Whether the rows are a known failure when joined, and mean nothing with anything between them.
  [[nodiscard]] bool splits_a_failure(std::size_t i) const {
    const auto is_failure = [&](std::size_t index) { return routes_.catalog.signatures[index].is_failure(); };
    return std::ranges::any_of(signatures_of(joined(i)), is_failure) &&
           signatures_of(std::string(rows_[i]).append(" ¶ ").append(rows_[i + 1])).empty();
  }

  /// Whether the rows fit more signatures apart than they do joined.
  [[nodiscard]] bool hides_a_line(std::size_t i, bool is_first_row) const {
    // Inside a long line, the two rows alone say little of what the whole line fits.
    if (!is_first_row && rows_.looks_broken(i)) return false;
    auto apart = signatures_of(rows_[i + 1]);
    if (is_first_row) apart.merge(signatures_of(rows_[i]));
    if (apart.empty()) return false;
    const auto together = signatures_of(joined(i));
    return together.size() < apart.size() && std::ranges::includes(apart, together);
  }

  const PastedRows& rows_;
  Wrap wrap_;
  const Routes& routes_;
  std::set<std::string> openings_;
};

}  // namespace

bool read_wrapped(ExportedLog& log, const Routes& routes) {
  const PastedRows rows(log.file);
  Wrap wrap = rows.likely_wrap();
  auto breaks = BreakFinder(rows, wrap, routes).find();
  if (breaks.empty() && std::exchange(wrap, Wrap::anywhere) != Wrap::anywhere)
    breaks = BreakFinder(rows, wrap, routes).find();
  if (breaks.empty()) return false;
  if (wrap == Wrap::anywhere && rows.is_trimmed()) {
    // Rows that are all alike may fill the width and end at a blank too.
    BreakFinder at_blanks(rows, Wrap::at_blanks, routes);
    if (auto other = at_blanks.find(); at_blanks.proofs(other) > BreakFinder(rows, wrap, routes).proofs(breaks)) {
      wrap = Wrap::at_blanks;
      breaks = std::move(other);
    }
  }
  log.was_wrapped = true;
  log.start_entry();
  for (std::size_t i = 0; i < rows.size(); ++i)
    log.append(std::string(rows[i]).append(breaks[i] ? rows.joint(i, wrap) : "\n"), log.place_of(rows[i]));
  return true;
}

}  // namespace gpuwhy
