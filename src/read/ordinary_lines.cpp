#include "read/ordinary_lines.h"

#include <utility>

namespace gpuwhy {

std::uint64_t shape_of(std::string_view message) {
  constexpr std::size_t kLongestShape = 200;
  std::string letters;
  for (Cursor at(message.substr(0, kLongestShape)); !at.done(); at.take(1)) {
    const auto word = at.take_while(is_alnum);
    if (std::ranges::none_of(word, is_digit)) letters += word;
  }
  return std::hash<std::string>{}(letters);
}

void OrdinaryLines::count(const Line& line) {
  constexpr std::size_t kLookedAt = 80;
  if (line.message.empty()) return;
  ++lines_;
  if (!line.stamp && line.level == Level::none) return;
  // A row of a table may begin with a time too, but numbers follow it.
  const auto start = line.message.substr(0, kLookedAt);
  if (std::ranges::count_if(start, is_letter) > std::ranges::count_if(start, is_digit)) ++logged_;
}

bool OrdinaryLines::shows_work(const Line& line) {
  constexpr std::size_t kMostShapes = 512;
  constexpr std::size_t kLongestMeasured = 500;
  constexpr double kLongerThanAnExit = 30;  // Seconds. Ranks that leave print like lines too, but all at once.
  if (std::ranges::none_of(line.message, is_digit)) return false;
  if (by_shape_.size() == kMostShapes) by_shape_.clear();
  const Seen now{std::hash<std::string_view>{}(line.message),
                 line.stamp ? std::optional(line.stamp->seconds) : std::nullopt};
  const auto [entry, is_new] = by_shape_.try_emplace(shape_of(line.message), now);
  const Seen before = std::exchange(entry->second, now);
  if (is_new || before.text == now.text) return false;
  const bool over_time = now.time && before.time && *now.time - *before.time >= kLongerThanAnExit;
  if (!over_time && !words_.measurement.found_in(line.message.substr(0, kLongestMeasured))) return false;
  ++working_;
  return true;
}

bool OrdinaryLines::are_a_log() const { return working_ > 1 || (logged_ > 0 && 3 * logged_ >= lines_); }

}  // namespace gpuwhy
