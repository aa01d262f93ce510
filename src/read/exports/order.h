#pragma once

#include <span>

#include "catalog/prefixes.h"
#include "read/exports/exported_log.h"
#include "read/line.h"

namespace gpuwhy {

/// Tells from Python's tracebacks which way some lines run: a traceback's heading comes before its frames.
class TracebackDirection {
 public:
  void add(std::string_view line);
  /// 1 forwards, -1 backwards, 0 where the lines do not show it.
  [[nodiscard]] int direction() const;
  [[nodiscard]] bool has_marks() const { return first_ != Mark::none; }

 private:
  enum class Mark : std::uint8_t { none, heading, frame };
  Mark first_ = Mark::none;
  Mark last_ = Mark::none;
};

/// The time that a line prints itself.
struct OwnClock {
  std::optional<Stamp> stamp;
  std::optional<double> uptime;

  explicit operator bool() const { return stamp || uptime; }
  /// 1 if the other is later, -1 if it is earlier, 0 if it is the same or of another kind.
  [[nodiscard]] int direction_to(const OwnClock& other) const;
};
OwnClock own_clock(const Prefixes& prefixes, std::string_view line);

/// The number in "step 50" or "iter: 50", near the start of a line.
std::optional<int> step_on(std::string_view line);

/// Puts one writer's entries in the order in which they were written. Entries with equal stamps run the way that
/// their own text shows, and otherwise the way of the export.
void put_oldest_first(std::span<LogEntry> entries, bool newest_first, const ExportedLog& log, const Prefixes& prefixes);
/// Whether the stamps mostly fall, within each list.
bool is_newest_first(std::span<const LogEntry> entries);

}  // namespace gpuwhy
