#include "model/evidence.h"

#include <iterator>

namespace gpuwhy {
namespace {

template <class Item>
void gather(std::vector<Evidence>& parts, Evidence& whole, std::vector<Item> Evidence::*list) {
  std::size_t total = 0;
  for (const auto& part : parts) total += (part.*list).size();
  (whole.*list).reserve(total);
  for (auto& part : parts) {
    auto items = std::exchange(part.*list, {});
    std::move(items.begin(), items.end(), std::back_inserter(whole.*list));
  }
}

}  // namespace

Aftermath operator-(const Aftermath& a, const Aftermath& b) {
  return {a.own_steps - b.own_steps, a.steps - b.steps, a.losses - b.losses,        a.finishes - b.finishes,
          a.work - b.work,           a.lines - b.lines, a.info_lines - b.info_lines};
}

std::optional<double> elapsed(const When& from, const When& to) {
  if (from.uptime && to.uptime) return *to.uptime - *from.uptime;
  if (from.earliest && to.earliest) return to.earliest->seconds - from.earliest->seconds;
  return std::nullopt;
}

const Reading* GpuState::reading(const FieldName& field) const {
  const auto found = readings.find(field);
  return found == readings.end() ? nullptr : &found->second;
}

std::optional<double> GpuState::value(const FieldName& field) const {
  const Reading* found = reading(field);
  return found != nullptr ? std::optional(found->last) : std::nullopt;
}

Samples Progress::field(const FieldName& name) const {
  const auto found = fields.find(name);
  return found == fields.end() ? Samples() : Samples(found->second);
}

Evidence merge(std::vector<Evidence> parts) {
  std::uint32_t offset = 0;
  for (auto& part : parts) {
    part.for_each_observation([&](Observation& observation) { observation.source.input += offset; });
    for (auto& event : part.events) {
      for (auto& source : event.opening) source.input += offset;
    }
    for (auto& gpu : part.gpus) {
      for (auto& entry : gpu.readings) entry.second.source.input += offset;
    }
    offset += static_cast<std::uint32_t>(part.inputs.size());
  }
  Evidence whole;
  gather(parts, whole, &Evidence::inputs);
  gather(parts, whole, &Evidence::events);
  gather(parts, whole, &Evidence::gpus);
  gather(parts, whole, &Evidence::ports);
  gather(parts, whole, &Evidence::jobs);
  gather(parts, whole, &Evidence::processes);
  gather(parts, whole, &Evidence::placements);
  gather(parts, whole, &Evidence::outages);
  gather(parts, whole, &Evidence::series);
  gather(parts, whole, &Evidence::usage);
  gather(parts, whole, &Evidence::progress);
  gather(parts, whole, &Evidence::flights);
  return whole;
}

}  // namespace gpuwhy
