// Clocks that stay down under load, for heat or for the power brake. A software power cap is normal.
#include <fmt/core.h>

#include "diagnose/leads/snapshots.h"
#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

constexpr double kWorking = 30;            // Per cent of utilisation. Below it a GPU lowers its clock by itself.
constexpr double kLasting = 15 * kMinute;  // Up to the end, where kLastingShare is not reached.
constexpr double kBeginsToSlow = 83;       // The lowest temperature at which NVIDIA's GPUs begin to slow.
constexpr double kHotMemory = 92;
constexpr double kLowered = 0.9;       // Of its usual clock.
constexpr double kBraked = 0.5;        // The brake halves the clock, or worse.
constexpr double kBrakedPower = 0.65;  // A power limit cuts the power more than the clock.
constexpr double kFullyLoaded = 80;
constexpr double kCapped = 0.97;  // Of its usual power.
constexpr double kFelt = 1.03;
constexpr double kByDesign = 1.15;  // A slowdown that boost clocks allow for,
constexpr double kPastTarget = 87;  // below the temperature at which the hardware steps in.

enum class Why : std::uint8_t { none, heat, power };

/// One GPU's sensors and flags at a time.
class Sensors {
 public:
  Sensors(const Scene& scene, const Device& gpu)
      : clock(gpu.curves[Field::sm_clock]),
        heat(gpu.curves[Field::temperature]),
        step_(gpu.step),
        memory_heat_(gpu.curves[Field::memory_temperature]),
        power_(gpu.curves[Field::power]),
        reasons_(gpu.curves[Field::clock_reasons]) {
    const auto& bits = std::ranges::find(scene.catalog.fields, Field::clock_reasons, &GpuField::name)->bits;
    const auto flag_of = [&](Field name) { return Flag{bits.at(name), gpu.curves[name]}; };
    brake_ = flag_of(Field::power_brake);
    hw_thermal_ = flag_of(Field::hw_thermal);
    sw_thermal_ = flag_of(Field::sw_thermal);
    slowdown_ = flag_of(Field::hw_slowdown);
    const Samples load = load_ = gpu.curves[Field::utilisation];
    for (const Point& point : !clock.empty() ? clock : (!heat.empty() ? heat : reasons_)) {
      if (at(load, point.time).value_or(load.empty() ? 100 : 0) >= kWorking)
        working.push_back({point.time, clock.empty() ? 0 : point.value});
    }
  }

  [[nodiscard]] bool has_flags() const { return !reasons_.empty() || !hw_thermal_.own.empty(); }

  [[nodiscard]] Why why_slow(const Point& sample, double usual_clock, double usual_power) const {
    const double time = sample.time;
    const auto reasons = at(reasons_, time);
    const auto is_on = [&](const Flag& flag) { return reasons ? has_bit(*reasons, flag.bit) : at(flag.own, time) > 0; };
    const double degrees = at(heat, time).value_or(0);
    const bool hot = degrees >= kBeginsToSlow || at(memory_heat_, time) >= kHotMemory;
    if (is_on(brake_)) return Why::power;
    if (is_on(hw_thermal_) || is_on(sw_thermal_)) return Why::heat;
    if (is_on(slowdown_)) return hot ? Why::heat : Why::power;
    if (has_flags()) return Why::none;
    if (degrees >= kPastTarget) return Why::heat;
    if (sample.value >= kLowered * usual_clock) return Why::none;
    // A power cap lowers the clock too, but then the power stays at its highest.
    const auto power = at(power_, time);
    if (hot && !(power >= kCapped * usual_power)) return Why::heat;
    const bool braked = sample.value < kBraked * usual_clock && power && *power < kBrakedPower * usual_power;
    return braked && at(load_, time) >= kFullyLoaded ? Why::power : Why::none;
  }

  Samples clock;
  Samples heat;
  Points working;  ///< The clock, where the GPU had work.

 private:
  /// A bit of the reasons, or a series of its own.
  struct Flag {
    std::uint32_t bit = 0;
    Samples own;
  };

  [[nodiscard]] std::optional<double> at(Samples samples, double time) const {
    return value_near(samples, time, step_);
  }

  double step_;
  Samples memory_heat_, power_, reasons_, load_;
  Flag brake_, hw_thermal_, sw_thermal_, slowdown_;
};

struct Usual {
  double clock = 0;
  double power = 0;
};

std::optional<Lead> judge(const Scene& scene, const Device& gpu, const Sensors& sensors, Usual usual) {
  Points slow;
  std::size_t for_heat = 0;
  const auto spells = stretches(sensors.working, [&](const Point& sample) {
    const Why why = sensors.why_slow(sample, usual.clock, usual.power);
    if (why != Why::none) slow.push_back(sample);
    for_heat += why == Why::heat ? 1 : 0;
    return why != Why::none;
  });
  if (slow.size() < kFewestSamples / 2) return std::nullopt;
  const double share = static_cast<double>(slow.size()) / static_cast<double>(sensors.working.size());
  const bool goes_on = spells.back().to == sensors.working.back().time && spells.back().length() >= kLasting &&
                       spells.back().samples >= kFewestSamples / 2;
  if (share < kLastingShare && !goes_on) return std::nullopt;

  const bool heat = 2 * for_heat > slow.size();
  const double from = slow.front().time;
  const double to = slow.back().time;
  const double factor = median(slow) > 0 ? usual.clock / median(slow) : 0;
  Lead lead = lead_on(scene, heat ? CauseId::thermal_throttle : CauseId::power_fault, gpu, from, to);
  lead.confidence = sensors.has_flags() || (heat && factor > 1 / kLowered) ? Confidence::high : Confidence::medium;
  const auto add = [&](const FieldName& field, std::string means) {
    if (const Curve* curve = gpu.curves.find(field))
      lead.evidence.push_back(proof_of(scene, *curve, curve->points, std::move(means)));
  };
  add(Field::sm_clock,
      fmt::format("The clock of {} is {:.0f} MHz under load, against a usual {:.0f}, in {:.0f}% of the samples.",
                  gpu.name(), median(slow), usual.clock, 100 * share));
  add(Field::temperature, fmt::format("It is at {:.0f} °C then{}.", median(between(sensors.heat, from, to)),
                                      heat ? "" : ", so heat is not the reason"));
  if (sensors.has_flags()) {
    add(gpu.curves.find(Field::clock_reasons) != nullptr ? Field::clock_reasons : Field::hw_thermal,
        heat ? "The driver gives heat as the reason." : "The driver gives the hardware's power brake as the reason.");
  } else if (!heat) {
    lead.tags.insert(Tag::unsure);
    lead.details.emplace_back("A very low power limit looks the same; the clock reasons would tell.");
    add(Field::power, fmt::format("It draws {:.0f} W, against a usual {:.0f}.",
                                  median(between(gpu.curves[Field::power], from, to)), usual.power));
  }
  if (factor >= kFelt) {
    lead.figures["slowdown"] = factor;
    // A flag that comes and goes between the samples costs only its share.
    const double lasting =
        static_cast<double>(slow.size()) / static_cast<double>(between(sensors.working, from, to).size());
    for (const Tenure& tenure : gpu.tenures) {
      const bool one_job = scene.runs[tenure.run].basis >= Run::Basis::log;
      lead.losses.push_back({LossKind::slowdown, tenure.run, one_job ? nullptr : &gpu, std::max(from, tenure.from),
                             std::min(to, tenure.to), (1 - 1 / factor) * lasting});
    }
  }
  const double warmth = median(between(sensors.heat, from, to));
  if (!heat || factor == 0) return lead;
  if (factor < kByDesign && warmth < kPastTarget) {
    hold_back(scene, lead, "It gives up a little of its clock to hold its target temperature, as desktop cards do.");
  } else if (factor < kFelt && warmth < kTooHot) {
    hold_back(scene, lead, "It is hot, but no cooler time or sibling shows a higher clock.");
  }
  return lead;
}

/// Most GPUs of a node at once point at its cooling or its supply, not at a card.
void widen_to_node(Leads& found, std::size_t working) {
  const auto is_note = [](const Lead& lead) { return lead.severity == Severity::info; };
  if (!std::ranges::all_of(found, is_note)) std::erase_if(found, is_note);
  if (found.size() < 2 || 4 * found.size() < 3 * working) return;
  Lead& lead = found.front();
  if (std::ranges::any_of(found, [&](const Lead& other) { return other.cause != lead.cause; })) return;
  for (std::size_t i = 1; i < found.size(); ++i) {
    lead.losses.insert(lead.losses.end(), found[i].losses.begin(), found[i].losses.end());
  }
  lead.subject = {.node = lead.subject.node};
  lead.tags.insert(Tag::whole_node);
  lead.details.push_back(fmt::format("{} of the node's {} working GPUs slow down.", found.size(), working));
  found.resize(1);
}

}  // namespace

void slow_clocks(const Scene& scene, Inquiry& inquiry) {
  std::vector<Sensors> all;
  ByName<std::pair<std::vector<double>, std::vector<double>>> by_model;
  for (const Device& gpu : scene.telemetry.gpus) {
    const Sensors& sensors = all.emplace_back(scene, gpu);
    if (sensors.working.size() < kFewestSamples) continue;
    by_model[gpu.model].first.push_back(quantile(sensors.working, 0.9));
    by_model[gpu.model].second.push_back(quantile(gpu.curves[Field::power], 0.9));
  }
  ByName<Usual> usual_of;
  for (auto& [model, values] : by_model)
    usual_of[model] = {quantile(values.first, 0.75), quantile(values.second, 0.75)};

  double hottest = 0;
  bool clocks_seen = false;
  for (const auto& [place, gpus] : scene.telemetry.by_place) {
    Leads found;
    std::size_t working = 0;
    for (const Device* gpu : gpus) {
      const Sensors& sensors = all[static_cast<std::size_t>(gpu - scene.telemetry.gpus.data())];
      if (sensors.working.size() < kFewestSamples || gpu->only_glanced_at()) continue;
      ++working;
      const Usual& model = usual_of[gpu->model];
      const Usual usual{std::max({model.clock, quantile(sensors.working, 0.97)}),
                        std::max(model.power, quantile(gpu->curves[Field::power], 0.9))};
      const double heat = quantile(sensors.heat, 0.8);
      hottest = std::max(hottest, heat);
      clocks_seen = clocks_seen || !sensors.clock.empty();
      if (heat >= kBeginsToSlow || quantile(sensors.working, kLastingShare) < kLowered * usual.clock)
        inquiry.has_or_needs(scene.catalog.check(CheckId::clock_reasons), &gpu->curves, gpu->subject.node);
      if (auto lead = judge(scene, *gpu, sensors, usual)) found.push_back(std::move(*lead));
    }
    widen_to_node(found, working);
    std::ranges::move(found, std::back_inserter(inquiry.leads));
  }
  if (hottest > 0)
    inquiry.refuted[CauseId::thermal_throttle] =
        fmt::format("no GPU slows for heat; the hottest works at {:.0f} °C", hottest);
  if (clocks_seen) inquiry.refuted[CauseId::power_fault] = "no GPU's clock and power fall together under load";
}

}  // namespace gpuwhy
