#include "model/waste.h"

#include "model/text.h"

namespace gpuwhy {
namespace {

/// " nvidia a100 sxm4 80gb ", so that a search finds whole words: an A10 is no A100.
std::string as_words(std::string_view name) {
  std::string text = ' ' + lower(name) + ' ';
  std::ranges::replace_if(
      text, [](char c) { return !is_alnum(c); }, ' ');
  return text;
}

}  // namespace

std::optional<double> Prices::of(std::string_view model) const {
  std::optional<double> price = usual;
  std::size_t longest = 0;
  for (const auto& [name, cost] : by_model) {
    if (name.size() <= longest || !contains(as_words(model), as_words(name))) continue;
    longest = name.size();
    price = cost;
  }
  return price;
}

Amount& Amount::operator+=(const Amount& more) {
  hours += more.hours;
  if (more.money) money = money.value_or(0) + *more.money;
  return *this;
}

std::optional<double> WasteGroup::utilisation() const {
  return sampled_hours > 0 ? std::optional(busy_hours / sampled_hours) : std::nullopt;
}

}  // namespace gpuwhy
