#include "model/vocabulary.h"

namespace gpuwhy {

std::string_view capture(const Captures& captures, const CaptureName& name) {
  for (const auto& [key, value] : captures) {
    if (name == key) return value;
  }
  return {};
}

std::string_view lookup(const TextPairs& pairs, std::string_view name) {
  for (const auto& [key, value] : pairs) {
    if (key == name) return value;
  }
  return {};
}

Captures as_captures(const TextPairs& pairs) { return {pairs.begin(), pairs.end()}; }

TextPairs as_pairs(const Captures& captures) { return {captures.begin(), captures.end()}; }

}  // namespace gpuwhy
