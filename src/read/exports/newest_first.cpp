// Plain text that runs backwards. A viewer or journalctl -r turns the entries round and keeps the lines of each in
// order; tac, or a viewer to which each line is an entry, turns every line round.
#include "read/exports/containers.h"
#include "read/exports/order.h"

namespace gpuwhy {
namespace {

/// What the lines of a text show of its direction.
struct Directions {
  std::size_t lines = 0;
  std::size_t clocks = 0;
  std::size_t rises = 0;
  std::size_t falls = 0;
  bool has_dates = false;
  std::size_t step_rises = 0;
  std::size_t step_falls = 0;
  TracebackDirection all_tracebacks;
  int bare_tracebacks = 0;  ///< The sum of the directions of those whose lines have no clock.

  [[nodiscard]] bool is_forward() const { return all_tracebacks.direction() > 0; }
  /// Whether to read no further. Every plain log pays for the lines up to here.
  [[nodiscard]] bool seems_forward() const {
    constexpr std::size_t kClearLead = 5;
    constexpr std::size_t kLongestWithoutSign = 200;
    return rises + step_rises >= falls + step_falls + kClearLead ||
           (lines >= kLongestWithoutSign && falls + step_falls == 0 && !all_tracebacks.has_marks());
  }
  /// A few falls may be pieces of several logs, and uptimes fall at each boot.
  [[nodiscard]] bool runs_backwards() const {
    if (all_tracebacks.direction() < 0 && rises <= falls) return true;
    if (rises + falls < 2) return rises <= falls && step_falls >= 4 && step_falls > 4 * step_rises && !is_forward();
    const std::size_t enough = !has_dates ? 4 : (2 * clocks > lines ? 2 : 3);
    return falls >= enough && falls > 3 * rises;
  }
};

Directions directions_in(std::string_view text, const Prefixes& prefixes) {
  constexpr std::size_t kAlwaysParsed = 8;
  constexpr std::size_t kUpToSeconds = 20;
  Directions found;
  std::string_view last_start;
  OwnClock before;
  TracebackDirection bare;

  std::optional<int> last_step;
  while (!text.empty() && !found.seems_forward()) {
    const auto line = take_line(text);
    if (!line.empty()) ++found.lines;
    found.all_tracebacks.add(line);
    const bool same_second =
        found.clocks > kAlwaysParsed && line.starts_with(last_start) && std::ranges::count(last_start, ':') > 1;
    const OwnClock clock = same_second ? before : own_clock(prefixes, line);
    if (!clock) {
      bare.add(line);
      const auto step = step_on(line);
      if (step && last_step && *step != *last_step) ++(*step > *last_step ? found.step_rises : found.step_falls);
      if (step) last_step = step;
      continue;
    }
    found.bare_tracebacks += std::exchange(bare, {}).direction();
    ++found.clocks;
    last_start = line.substr(0, kUpToSeconds);
    found.has_dates = found.has_dates || clock.stamp;
    const int direction = std::exchange(before, clock).direction_to(clock);
    if (direction != 0) ++(direction > 0 ? found.rises : found.falls);
  }
  found.bare_tracebacks += bare.direction();
  return found;
}

}  // namespace

bool read_newest_first(ExportedLog& log, const Routes& routes) {
  const Prefixes& prefixes = routes.catalog.prefixes;
  const Directions found = directions_in(log.file, prefixes);
  if (!found.runs_backwards()) return false;

  // The command that printed the log, and journalctl's own heading, stay on top.
  std::string_view rest = log.file;
  std::string_view first;
  for (auto after = rest; !after.empty(); rest = after) {
    first = take_line(after);
    if (!trim(first).empty() && !first.starts_with("-- ") && !parse_line(prefixes, first, 0).command) break;
  }
  log.add_plain(log.file.substr(0, log.file.size() - rest.size()));
  const int bare_direction = found.bare_tracebacks != 0 ? found.bare_tracebacks : (found.step_falls > 1 ? -1 : 0);
  const bool by_line = bare_direction == 0 ? !own_clock(prefixes, first) : bare_direction < 0;

  // The stamps only count the changes of the clock, so that nothing but the direction changes.
  log.dated = false;
  double order = 0;
  OwnClock before;
  while (!rest.empty()) {
    const auto line = take_line(rest);
    // A pasted terminal holds the output of several commands, each in an order of its own.
    if (contains(line, "$ ") && parse_line(prefixes, line, 0).command && !by_line) return false;
    const OwnClock clock = own_clock(prefixes, line);
    const bool same_time = clock && before && before.direction_to(clock) == 0;
    if (by_line || (clock && !same_time)) --order;
    if (by_line || clock || log.entries.empty()) log.start_entry().stamp = Stamp{order};
    if (!by_line && !clock && log.entries.size() == 1 && order == 0) log.entries.back().stamp.reset();
    if (clock) before = clock;
    log.append(line, log.place_of(line));
    log.append("\n", log.place_of(line));
  }
  return true;
}

}  // namespace gpuwhy
