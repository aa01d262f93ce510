#include "diagnose/join/boots.h"

namespace gpuwhy {
namespace {

/// Two logs date one boot differently: one by its first line, the other by its load of the driver.
bool may_be_one_restart(const Restart& earlier, const Restart& later) {
  return later.earliest <= earlier.latest + kBootTime && earlier.earliest <= later.latest + kBootTime;
}

KernelMark::Type mark_type_of(const Event& event) {
  if (event.kind == Kind::boot) return KernelMark::Type::boot;
  if (event.kind == Kind::driver_load) return KernelMark::Type::driver_load;
  return event.kind == Kind::xid ? KernelMark::Type::xid : KernelMark::Type::other;
}

}  // namespace

NodeBoots::NodeBoots(std::span<const KernelMark> marks) {
  const auto sections = sections_of(marks);
  for (const LogSection& section : sections) {
    Bounds& bounds = bounds_of(section);
    for (const KernelMark& mark : section.marks) {
      const bool loads = mark.type == KernelMark::Type::driver_load;
      if (loads) bounds.load_uptime = mark.uptime;
      if (mark.date && (loads || mark.type == KernelMark::Type::boot)) start_dates_.push_back(*mark.date);
    }
  }
  std::ranges::sort(start_dates_);
  order_dated(sections);
  place_undated(sections);
}

void NodeBoots::order_dated(std::span<const LogSection> sections) {
  std::vector<std::pair<Restart, std::size_t>> starts;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    if (const auto& restart = sections[i].restart; restart && sections[i].dated) starts.emplace_back(*restart, i);
  }
  std::ranges::stable_sort(starts, {}, [](const auto& start) { return start.first.latest; });
  std::set<int> logs;  // Those that show the last restart. One log never shows a restart twice.
  for (const auto& [restart, index] : starts) {
    const LogSection& section = sections[index];
    if (restarts_.empty() || logs.contains(section.log) || !may_be_one_restart(restarts_.back(), restart)) {
      const double floor = restarts_.empty() ? -kForever : restarts_.back().earliest;
      restarts_.push_back(restart);
      restarts_.back().earliest = std::max(floor, restart.earliest);
      logs.clear();
    }
    Restart& known = restarts_.back();
    known.earliest = std::max(known.earliest, std::min(restart.earliest, known.latest));
    logs.insert(section.log);
    if (restart.of_kernel) last_reboot_ = restarts_.size();
    bounds_of(section).first_boot = restarts_.size();
    if (index > 0 && sections[index - 1].log == section.log)
      bounds_of(sections[index - 1]).last_boot = restarts_.size() - 1;
  }
}

/// A section with no dates is of the same boot as any other that has one of its lines at the same uptime. Otherwise
/// only the sections below it in its own log are known to be later.
void NodeBoots::place_undated(std::span<const LogSection> sections) {
  std::map<std::pair<std::string_view, double>, BootPlace> placed;
  const auto key_of = [](const KernelMark& mark) {
    const bool telling = mark.uptime && mark.type != KernelMark::Type::boot;
    return telling ? std::optional(std::pair(mark.signature, mark.uptime.value_or(0))) : std::nullopt;
  };
  for (const LogSection& section : sections) {
    for (const KernelMark& mark : section.marks) {
      if (const auto key = key_of(mark); key && section.dated) placed[*key] = place(mark.input, mark.line, mark.date);
    }
  }
  const LogSection* below = nullptr;
  BootPlace boot;
  for (auto section = sections.rbegin(); section != sections.rend(); below = &*section++) {
    if (section->dated) continue;
    const auto next = below != nullptr && below->log == section->log && !below->dated ? below->restart : std::nullopt;
    boot = next ? BootPlace{boot.restarts_after + 1, boot.reboot_after || next->of_kernel} : BootPlace{};
    for (const KernelMark& mark : section->marks) {
      if (const auto key = key_of(mark); key && placed.contains(*key)) boot = placed[*key];
    }
    for (const KernelMark& mark : section->marks) {
      if (const auto key = key_of(mark)) placed[*key] = boot;
    }
    bounds_of(*section).undated = boot;
  }
}

NodeBoots::Bounds& NodeBoots::bounds_of(const LogSection& section) {
  return bounds_[{section.marks.front().input, section.marks.front().line}];
}

const NodeBoots::Bounds* NodeBoots::bounds_at(std::uint32_t input, std::int64_t line) const {
  const auto below = bounds_.upper_bound({input, line});
  return below != bounds_.begin() && std::prev(below)->first.first == input ? &std::prev(below)->second : nullptr;
}

BootPlace NodeBoots::place(std::uint32_t input, std::int64_t line, std::optional<double> date) const {
  const Bounds* bounds = bounds_at(input, line);
  if (bounds != nullptr && bounds->undated) return *bounds->undated;
  // What may be on either side of a restart counts as after it, so that no fault is taken for over by a guess.
  const double latest = date ? *date + kClockDrift : kForever;
  auto boot =
      static_cast<std::size_t>(std::ranges::upper_bound(restarts_, latest, {}, &Restart::earliest) - restarts_.begin());
  if (bounds != nullptr) boot = std::max(bounds->first_boot, std::min(boot, bounds->last_boot));
  BootPlace place{static_cast<int>(restarts_.size() - boot), boot < last_reboot_};
  if (boot < restarts_.size() && restarts_[boot].latest < kForever) place.next_restart = restarts_[boot].latest;
  return place;
}

bool NodeBoots::just_started(std::uint32_t input, std::int64_t line, const When& when) const {
  if (when.uptime) {
    const Bounds* bounds = bounds_at(input, line);
    const double since_load = *when.uptime - (bounds != nullptr ? bounds->load_uptime.value_or(0) : 0);
    return *when.uptime < kBootTime || (since_load >= 0 && since_load < kBootTime);
  }
  const auto date = when.exact();
  if (!date) return false;
  const auto start = std::ranges::upper_bound(start_dates_, *date - kBootTime);
  return start != start_dates_.end() && *start < *date + kMinute;
}

Boots::Boots(const Evidence& evidence, const Catalog& catalog) : catalog_(catalog) {
  std::map<Key, std::vector<KernelMark>> marks;
  for (const Event& event : evidence.events) {
    if (!is_kernel_line(event)) continue;
    auto& own = marks[key_of(event.subject.node, event.source.input)];
    const auto add = [&](std::int64_t line, const When& when) {
      own.push_back({mark_type_of(event), event.source.input, line, when.exact(), when.uptime, event.signature});
    };
    add(event.source.line, event.when);
    if (event.last_line > event.source.line) add(event.last_line, event.last);
  }
  for (auto& [key, own] : marks) {
    std::ranges::stable_sort(own, {}, [](const KernelMark& mark) { return std::pair(mark.input, mark.line); });
    by_node_.emplace(key, NodeBoots(own));
  }
}

/// What a tool prints in a pasted terminal stands in the order of the commands, so its place says nothing of its boot.
bool Boots::is_kernel_line(const Event& event) const {
  if (event.kind == Kind::xid || event.kind == Kind::sxid) return true;
  const Signature& meaning = catalog_.signature(event.signature);
  return meaning.about == About::node && meaning.format == "kernel_log" && meaning.keep == Keep::each;
}

const NodeBoots& Boots::of(const std::string& node, std::uint32_t input) const {
  const auto found = by_node_.find(key_of(node, input));
  return found != by_node_.end() ? found->second : none_;
}

BootPlace Boots::place(const Event& event) const {
  const std::uint32_t input = event.source.input;
  return of(event.subject.node, input).place(input, is_kernel_line(event) ? event.last_line : 0, event.last.exact());
}

bool Boots::just_started(const Event& event) const {
  return of(event.subject.node, event.source.input).just_started(event.source.input, event.last_line, event.last);
}

}  // namespace gpuwhy
