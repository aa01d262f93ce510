// Error counters that move. What they held before the first sample is the GPU's past, and proves nothing.
#include <fmt/core.h>

#include <array>

#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

struct Counter {
  CheckId check;  ///< In the catalogue, which names its fields and its cause.
  std::string_view what;
  double fewest = 0;       ///< Gained in all,
  int fewest_moves = 0;    ///< in this many intervals,
  double high_rate = 0;    ///< and either this many an hour lately,
  double lowest_rate = 0;  ///< or this many, accelerating and far above its siblings.
};

constexpr std::array kCounters{
    Counter{CheckId::corrected_errors, "corrected ECC errors", 100, 3, 600, 0},
    Counter{CheckId::uncorrected_errors, "uncorrectable ECC errors", 1, 1, 0, 0},
    Counter{CheckId::repairs, "rows remapped or pages retired", 2, 2, 0, 0},
    Counter{CheckId::pcie_replays, "PCIe replays", 100, 3, 8 * 60, 60},
    Counter{CheckId::nvlink_errors, "NVLink CRC errors or replays", 1000, 3, 100 * kHour, kHour},
    Counter{CheckId::nvlink_recoveries, "NVLink recoveries", 1, 1, 0, 0},
};
constexpr double kAccelerates = 3;  // The last third against the first.
constexpr double kFarAbove = 10;

struct Growth {
  const Device* gpu = nullptr;
  const Curve* curve = nullptr;
  Points gained;

  [[nodiscard]] double total() const { return rise(gained); }
  [[nodiscard]] double hourly(double from, double to) const {
    const Samples part = part_of(gained, from, to);
    return duration(part) > 0 ? rise(part) / duration(part) * kHour : 0;
  }
};

/// The counter that gained most. Several may count the same errors, so they are not added.
Growth growth_of(const Device& gpu, const Check& check) {
  Growth most{&gpu};
  for (const auto& field : check.fields) {
    for (const Curve* curve : gpu.curves.all(field)) {
      Points gained = gains(curve->points);
      if (most.curve == nullptr || rise(gained) > most.total()) most = {&gpu, curve, std::move(gained)};
    }
  }
  return most;
}

/// In the unit that suits `typical`, so that two rates can be compared.
std::string rate_of(double hourly, double typical) {
  if (typical >= 10 * kHour) return fmt::format("{:.0f} a second", hourly / kHour);
  if (typical >= 10 * 60) return fmt::format("{:.0f} a minute", hourly / 60);
  return typical >= 10 ? fmt::format("{:.0f} an hour", hourly) : fmt::format("{:.1f} a day", hourly * 24);
}

std::optional<Lead> judge(const Scene& scene, const Counter& counter, const Growth& growth,
                          std::optional<double> siblings) {
  const Points each = rates(growth.gained);
  const auto moves = std::ranges::count_if(each, [](const Point& rate) { return rate.value > 0; });
  const bool single_repair = counter.check == CheckId::repairs && growth.total() > 0;
  if (growth.total() < counter.fewest && !single_repair) return std::nullopt;
  const double lately = growth.hourly(2.0 / 3, 1);
  const double at_first = growth.hourly(0, 1.0 / 3);
  const bool accelerates = lately > 0 && lately >= kAccelerates * at_first;
  const bool apart = growth.total() >= kFarAbove * siblings.value_or(0);
  const bool high = lately >= counter.high_rate;

  const auto first = std::ranges::find_if(each, [](const Point& rate) { return rate.value > 0; });
  Lead lead = lead_on(scene, scene.catalog.check(counter.check).cause, *growth.gpu, first->time, each.back().time);
  std::string means =
      fmt::format("{:.0f} new {} in {}", growth.total(), counter.what, format_duration(duration(growth.gained)));
  if (moves > 2) {
    means += ": lately " + rate_of(lately, lately);
    if (accelerates) means += at_first > 0 ? ", up from " + rate_of(at_first, lately) : ", up from none";
  }
  if (siblings) means += fmt::format(". Its siblings gained {:.0f}", *siblings);
  lead.evidence.push_back(proof_of(scene, *growth.curve, growth.gained, means + "."));
  lead.figures["errors_per_hour"] = lately;
  lead.tags.insert(counter.check == CheckId::repairs ? Tag::repairs : Tag::counted);
  lead.confidence = high && apart ? Confidence::high : Confidence::medium;
  if (counter.check == CheckId::uncorrected_errors) {
    lead.tags.insert(Tag::outputs_suspect);
  } else {
    lead.severity = Severity::ticket;
  }
  if (counter.check == CheckId::repairs ? accelerates : lately >= 100 * counter.high_rate)
    lead.tags.insert(Tag::severe);
  if (moves < counter.fewest_moves) {
    lead.set_aside("It rose in one step, and has stood still since.");
  } else if (!high && !(accelerates && apart && lately >= counter.lowest_rate)) {
    lead.set_aside("That is a low rate, and it does not accelerate.");
  }
  return lead;
}

}  // namespace

void degradation(const Scene& scene, Inquiry& inquiry) {
  for (const Counter& counter : kCounters) {
    const Check& check = scene.catalog.check(counter.check);
    std::int64_t seen = 0;
    double most = 0;
    for (const auto& [place, gpus] : scene.telemetry.by_place) {
      std::vector<Growth> node;
      for (const Device* gpu : gpus) {
        const bool same_card = !node.empty() && gpu_key(node.back().gpu->subject) == gpu_key(gpu->subject);
        if (!same_card && inquiry.has_or_needs(check, &gpu->curves, gpu->subject.node))
          node.push_back(growth_of(*gpu, check));
      }
      for (const Growth& growth : node) {
        ++seen;
        most = std::max(most, growth.total());
        if (growth.total() == 0) continue;
        std::vector<double> others;
        for (const Growth& other : node) {
          if (&other != &growth) others.push_back(other.total());
        }
        auto lead = judge(scene, counter, growth, others.empty() ? std::nullopt : std::optional(median(others)));
        if (lead) inquiry.leads.push_back(std::move(*lead));
      }
    }
    if (seen == 0) continue;
    inquiry.refuted.try_emplace(
        check.cause, fmt::format("{} new {} on any of {}", most > 0 ? fmt::format("at most {:.0f}", most) : "no",
                                 counter.what, counted(seen, "GPU")));
  }
}

}  // namespace gpuwhy
