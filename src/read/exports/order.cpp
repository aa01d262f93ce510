#include "read/exports/order.h"

#include <algorithm>

namespace gpuwhy {
namespace {

constexpr std::size_t kPrefixReach = 120;  // A line's own time stands within so many bytes of its start.

int sign_of(double value) { return value > 0 ? 1 : (value < 0 ? -1 : 0); }

double time_of_entry(const LogEntry& entry) { return entry.stamp ? entry.stamp->utc() : -kForever; }

/// A quick look for "3:12:41" or "[  811.300167]", which spares most lines the search for prefixes.
bool may_hold_clock(std::string_view start) {
  for (auto at = start.find(':'); at != std::string_view::npos && at + 3 < start.size(); at = start.find(':', at + 1)) {
    if (is_digit(start[at + 1]) && start[at + 3] == ':') return true;
  }
  const auto close = start.find(']');
  return close != std::string_view::npos && close > 7 && start[close - 7] == '.';
}

/// Above zero where the entries that share a stamp run forwards in the file, below where they run backwards.
int direction_of_ties(std::span<const LogEntry> entries, const ExportedLog& log, const Prefixes& prefixes) {
  constexpr int kWeightOfTraceback = 8;
  constexpr int kEnough = 1000;
  int votes = 0;
  for (std::size_t first = 0, end = 0; first < entries.size() && std::abs(votes) < kEnough; first = end) {
    while (end < entries.size() && time_of_entry(entries[end]) == time_of_entry(entries[first])) ++end;
    if (end == first + 1) continue;
    TracebackDirection traceback;
    OwnClock before;
    std::optional<int> last_step;
    for (const LogEntry& entry : entries.subspan(first, end - first)) {
      auto text = log.text_of(entry);
      const auto line = take_line(text);
      if (text.empty()) traceback.add(line);
      if (const auto step = step_on(line)) votes += sign_of(*step - std::exchange(last_step, step).value_or(*step));
      if (const OwnClock clock = own_clock(prefixes, line)) votes += std::exchange(before, clock).direction_to(clock);
    }
    votes += kWeightOfTraceback * traceback.direction();
  }
  return votes;
}

}  // namespace

void TracebackDirection::add(std::string_view line) {
  if (contains(line, "Traceback (most recent call last)")) {
    last_ = Mark::heading;
  } else if (contains(line, "File \"") && contains(line, "\", line ")) {
    last_ = Mark::frame;
  }
  if (first_ == Mark::none) first_ = last_;
}

int TracebackDirection::direction() const { return first_ == last_ ? 0 : (first_ == Mark::heading ? 1 : -1); }

int OwnClock::direction_to(const OwnClock& other) const {
  if (stamp && other.stamp && stamp->has_year == other.stamp->has_year && stamp->utc() != other.stamp->utc())
    return sign_of(other.stamp->utc() - stamp->utc());
  return uptime && other.uptime ? sign_of(*other.uptime - *uptime) : 0;
}

OwnClock own_clock(const Prefixes& prefixes, std::string_view line) {
  const auto start = line.substr(0, kPrefixReach);
  if (!may_hold_clock(start)) return {};
  const std::string plain = contains(start, "\x1b") ? plain_text(start) : "";
  const Line parsed = parse_line(prefixes, plain.empty() ? start : plain, 0);
  return {parsed.stamp, parsed.uptime};
}

std::optional<int> step_on(std::string_view line) {
  constexpr std::size_t kReach = 40;
  for (const std::string_view word : {"step", "Step", "iter"}) {
    Cursor at(line);
    if (!at.until(word, kReach)) continue;
    at.eat("ation");
    if (at.take_while([](char c) { return c == ' ' || c == ':' || c == '='; }).empty()) continue;
    return at.digits();
  }
  return std::nullopt;
}

bool is_newest_first(std::span<const LogEntry> entries) {
  std::int64_t votes = 0;
  const LogEntry* before = nullptr;
  for (const LogEntry& entry : entries) {
    if (!entry.stamp) continue;
    if (before != nullptr && before->list == entry.list)
      votes += sign_of(time_of_entry(entry) - time_of_entry(*before));
    before = &entry;
  }
  return votes < 0;
}

void put_oldest_first(std::span<LogEntry> entries, bool newest_first, const ExportedLog& log,
                      const Prefixes& prefixes) {
  constexpr int kClear = 3;
  // An entry with no stamp stays beside the one above it.
  std::vector<std::pair<double, LogEntry*>> order;
  order.reserve(entries.size());
  for (LogEntry& entry : entries)
    order.emplace_back(entry.stamp || order.empty() ? time_of_entry(entry) : order.back().first, &entry);
  const int ties = direction_of_ties(entries, log, prefixes);
  const bool backwards = std::abs(ties) < kClear ? newest_first : ties < 0;
  const auto by_time = [](const auto& a, const auto& b) { return a.first < b.first; };
  if (!backwards && std::ranges::is_sorted(order, by_time)) return;
  if (backwards) std::ranges::reverse(order);
  std::ranges::stable_sort(order, by_time);
  std::vector<LogEntry> sorted;
  sorted.reserve(order.size());
  for (const auto& item : order) sorted.push_back(*item.second);
  std::ranges::copy(sorted, entries.begin());
}

}  // namespace gpuwhy
