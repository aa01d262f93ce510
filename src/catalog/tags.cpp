#include "catalog/tags.h"

namespace gpuwhy {

TagName follows_tag(const CauseName& cause) { return TagName("follows_" + cause.text()); }

bool asks_recovery(const Tags& tags) { return tags.contains(Tag::needs_reset) || tags.contains(Tag::needs_reboot); }

bool fits_tags(const TagNames& when, const TagNames& unless, const Tags& tags) {
  const auto tagged = [&](const TagName& tag) { return tags.contains(tag); };
  return std::ranges::all_of(when, tagged) && std::ranges::none_of(unless, tagged);
}

std::vector<const Step*> steps_for(const Cause& cause, Tags tags) {
  if (asks_recovery(tags)) tags.insert(Tag::needs_recovery);
  std::vector<const Step*> steps;
  for (const Step& step : cause.advice) {
    if (fits_tags(step.when, step.unless, tags)) steps.push_back(&step);
  }
  return steps;
}

}  // namespace gpuwhy
