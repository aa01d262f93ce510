#include "read/headline.h"

#include <span>

#include "model/text.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kEnoughSaid = 90;  // A shorter sentence, such as "Worker failed.", is followed by the next.
constexpr std::size_t kLongestHeadline = 260;
constexpr std::size_t kLongestWord = 100;

bool ends_sentence(std::string_view word) {
  const bool abbreviated = word.size() > 3 && word[word.size() - 3] == '.';
  return word.size() > 1 && has(std::string_view(".!?"), word.back()) && !abbreviated;
}

/// A very long path or address keeps its two ends, cut between characters.
std::string shortened(std::string_view word) {
  if (word.size() <= kLongestWord) return std::string(word);
  const auto character_at = [&](std::size_t at) {
    while (at > 0 && (static_cast<unsigned char>(word[at]) & 0xc0U) == 0x80) --at;
    return at;
  };
  return std::string(word.substr(0, character_at(kLongestWord / 3))) + "…" +
         std::string(word.substr(character_at(word.size() - kLongestWord / 2)));
}

std::string joined(std::span<const std::string> parts) {
  std::string text;
  for (const std::string& part : parts) (text += text.empty() ? "" : " ") += part;
  return text;
}

/// How many of the words fit in that many bytes.
template <class Iterator>
std::size_t words_within(Iterator first, Iterator last, std::size_t bytes) {
  std::size_t count = 0;
  for (std::size_t size = 0; first != last && (size += first->size() + 1) <= bytes; ++first) ++count;
  return count;
}

}  // namespace

std::string headline_of(std::string_view message) {
  std::vector<std::string> kept;
  std::size_t size = 0;
  for (const std::string_view word : words(message)) {
    size += kept.emplace_back(shortened(word)).size() + 1;
    if (size > kEnoughSaid && ends_sentence(word)) break;
  }
  std::string text = joined(kept);
  if (text.size() > kLongestHeadline) {
    text = joined(std::span(kept).first(words_within(kept.begin(), kept.end(), kLongestHeadline * 11 / 20))) + " … " +
           joined(std::span(kept).last(words_within(kept.rbegin(), kept.rend(), kLongestHeadline * 2 / 5)));
  }
  text.erase(text.find_last_not_of(".: ") + 1);
  return text;
}

}  // namespace gpuwhy
