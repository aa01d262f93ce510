// The trials of a verification that compare readings.
#include <fmt/core.h>

#include <cmath>

#include "recover/verify.h"

namespace gpuwhy {
namespace {

constexpr double kQuick = 0.5;  // Seconds for the slowest call, which usually takes a millisecond.

Trial failed(const char* name, Remedy remedy, std::string detail) {
  return {name, Result::failed, std::move(detail), remedy};
}

class Readings {
 public:
  Readings(const Situation& first, const Situation& last, const Expectation& expected)
      : situation_(last),
        expected_(expected),
        began_(first.time),
        start_(first.card(expected.gpu)),
        card_(last.card(expected.gpu)),
        baseline_(baseline_of(last, expected)),
        earlier_(expected.before.fields.empty() ? baseline_ : expected.before) {}

  [[nodiscard]] Trial answers() const {
    const std::string uuid = card_.text("uuid");
    const auto hung = std::ranges::count_if(situation_.gpus, [](const Record& card) { return card.flag(Field::hung); });
    if (situation_.driver == "hung" || situation_.driver == "stuck" || (hung > 1 && card_.flag(Field::hung)))
      return {"answers", Result::failed, "the driver hangs", Remedy::reboot, false};
    if (is_out_of_reach(card_))
      return failed("answers", Remedy::reboot,
                    card_.flag("absent") ? "the driver does not list it" : "it does not answer the driver");
    if (card_.flag(Field::reset_required))
      return failed("answers", Remedy::reset, "the driver says that it needs a reset");
    if (!card_.number(Field::latency) || uuid.empty())
      return {"answers", Result::unproven,
              "it cannot be read through NVML" + (situation_.driver == "ready" ? "" : " (" + situation_.driver + ")")};
    if (!expected_.gpu.uuid.empty() && uuid != expected_.gpu.uuid)
      return {"answers", Result::unproven,
              "another card is in its slot, " + uuid + ": give up this recovery with --abort, and recover that one"};
    // One slow call may be the GPU waking.
    const double latency =
        std::min(card_.number(Field::latency).value_or(0), start_.number(Field::latency).value_or(kDay));
    const std::string detail = fmt::format("{}; the slowest call took {:.0f} ms", uuid, std::ceil(latency * 1000));
    return latency < kQuick && card_.flag(Field::health) ? Trial{"answers", Result::passed, detail}
                                                         : Trial{"answers", Result::unproven, detail};
  }

  [[nodiscard]] Trial repairs() const {
    if (card_.flag(Field::repair_failed) || card_.flag(Field::sram_threshold))
      return failed("repairs", Remedy::quarantine, "its flag for memory that cannot be repaired is set");
    if (card_.number(Field::recovery_action) == 2)
      return failed("repairs", Remedy::reboot, "the driver asks for a reboot");
    if (card_.flag(Field::recovery_action) || card_.flag(Field::drain_and_reset))
      return failed("repairs", Remedy::reset, "the driver asks for a reset");
    if (card_.flag(Field::repair_pending)) return failed("repairs", Remedy::reset, "a memory repair is pending");
    if (!card_.number(Field::repair_pending) && !card_.number(Field::recovery_action))
      return {"repairs", Result::skipped, "this GPU reports none"};
    return {"repairs", Result::passed, "no recovery action or repair is pending"};
  }

  [[nodiscard]] Trial ecc() const {
    const auto now = card_.number(Field::ecc_uncorrected);
    if (!now) return {"ecc", Result::skipped, "ECC is off, or this GPU has none"};
    if (now > start_.number(Field::ecc_uncorrected).value_or(*now))
      return failed("ecc", Remedy::reset, "it had an uncorrectable error during the test");
    const double known =
        baseline_.text("boot") == situation_.boot ? baseline_.number(Field::ecc_uncorrected).value_or(0) : 0;
    if (!expected_.was_restarted && !expected_.new_baseline && now > known)
      return failed("ecc", Remedy::reset,
                    fmt::format("it has had {} since it was last reset",
                                counted(static_cast<std::int64_t>(*now - known), "uncorrectable error")));
    return {"ecc", Result::passed,
            fmt::format("the new baseline is {:.0f} uncorrected and {:.0f} corrected", *now,
                        card_.number(Field::ecc_corrected).value_or(0))};
  }

  [[nodiscard]] Trial lifetime() const {
    const Record& before = expected_.before.fields.empty() ? start_ : expected_.before;
    const auto growth = [&](Field field) {
      return before.number(field) ? card_.number(field).value_or(0) - before.number(field).value_or(0) : 0;
    };
    if (!card_.number(Field::ecc_uncorrected_ever))
      return {"lifetime", Result::skipped, "this GPU has no such counters"};
    // The errors that led to the reset may only now have reached the lifetime count, each with its repair.
    const double explained = expected_.was_restarted ? std::max(before.number(Field::ecc_uncorrected).value_or(0),
                                                                before.number(Field::repair_pending).value_or(0))
                                                     : 0;
    for (const auto& [field, noun] : {std::pair(Field::ecc_uncorrected_ever, "uncorrectable errors"),
                                      std::pair(Field::remapped_rows, "rows remapped for them"),
                                      std::pair(Field::retired_double, "pages retired for them")}) {
      if (growth(field) > explained)
        return failed(
            "lifetime", expected_.was_restarted ? Remedy::quarantine : Remedy::reset,
            fmt::format("its {} rose by {:.0f}, and the repair explains {:.0f}", noun, growth(field), explained));
    }
    return {"lifetime", Result::passed,
            fmt::format("{:.0f} uncorrectable errors and {:.0f} repairs for them in its life, none unexplained",
                        card_.number(Field::ecc_uncorrected_ever).value_or(0),
                        card_.number(Field::remapped_rows).value_or(card_.number(Field::retired_double).value_or(0)))};
  }

  /// `worked`: an idle GPU may narrow its link, so that is judged only after a load.
  [[nodiscard]] Trial links(bool worked) const {
    if (card_.flag(Field::fabric_waits))
      return {"links", Result::unproven, "it has not joined the NVLink fabric: is Fabric Manager running?"};
    const double width = std::max(card_.number(Field::link_width), start_.number(Field::link_width)).value_or(0);
    const double up = card_.number(Field::nvlinks_up).value_or(0);
    if (up < usual(Field::nvlinks_up))
      return failed("links", Remedy::reset,
                    fmt::format("{:.0f} NVLinks are up, of {:.0f}", up, usual(Field::nvlinks_up)));
    if (worked && width > 0 && width < usual(Field::link_width))
      return failed("links", Remedy::reboot,
                    fmt::format("its PCIe link is x{:.0f}, and was x{:.0f}", width, usual(Field::link_width)));
    return {"links", Result::passed,
            fmt::format("PCIe x{:.0f}, {} up", width, counted(static_cast<std::int64_t>(up), "NVLink"))};
  }

  [[nodiscard]] Trial modes() const {
    for (const auto& [field, name] :
         {std::pair(Field::persistence, "persistence mode"), std::pair(Field::mig, "MIG mode"),
          std::pair(Field::mig_instances, "the number of MIG instances")}) {
      const double now = card_.number(field).value_or(0);
      const auto was = earlier_.number(field);
      // Persistence mode that has come on harms nothing.
      if (was && (field == Field::persistence ? now < was : now != was))
        return {"modes", Result::unproven,
                fmt::format("{} is {:.0f}, and was {:.0f}: set it again{}", name, now, *was,
                            expected_.was_restarted ? "" : ", or give --new-baseline")};
    }
    return {"modes", Result::passed,
            fmt::format("persistence mode is {}{}", card_.flag(Field::persistence) ? "on" : "off",
                        earlier_.fields.empty() ? "" : ", as before")};
  }

  [[nodiscard]] Trial xids() const {
    const Subject gpu = situation_.subject(card_);
    const Names linked = linked_with(situation_, gpu);
    for (const Trouble& trouble : situation_.troubles) {
      const Finding& finding = trouble.finding;
      const bool own = finding.subject.pci == gpu.pci;
      if (!finding.xid || finding.severity == Severity::info ||
          !(finding.latest >= (own ? expected_.since : expected_.peers_since)))
        continue;
      if (trouble.over || (finding.owner == Owner::job && finding.latest < began_)) continue;
      // A peer's own job may crash at any time.
      const bool harms_peer = has(linked, finding.subject.pci) && finding.owner != Owner::job &&
                              (trouble.remedy > Remedy::repair || finding.cause == CauseId::nvlink_fault);
      if (!own && !harms_peer) continue;
      const std::string detail =
          fmt::format("a new Xid {} on {}", *finding.xid, own ? "it" : "its peer " + gpu_name(finding.subject));
      // What a job could have written, or a fault of the peer's own, must not condemn this GPU.
      if (trouble.hearsay || (!own && finding.cause != CauseId::nvlink_fault && finding.cause != CauseId::inconclusive))
        return {"xids", Result::unproven, detail};
      return {"xids", Result::failed, detail, std::max(own ? trouble.remedy : Remedy::reboot, Remedy::reset), own};
    }
    if (!situation_.has_kernel_log)
      return {"xids", Result::unproven, "the kernel's log cannot be read: that takes root"};
    return {"xids", Result::passed,
            linked.size() > 1 ? fmt::format("none is new on it or its {}", counted(std::ssize(linked) - 1, "peer"))
                              : "none is new"};
  }

 private:
  /// The most that it is known to have had or, where nothing is, what all its siblings have.
  [[nodiscard]] double usual(Field field) const {
    if (const auto own = std::max(expected_.before.number(field), baseline_.number(field))) return *own;
    std::vector<double> siblings;
    for (const Record& other : situation_.gpus) {
      if (other.text("pci") != card_.text("pci") && other.text("model") == card_.text("model") && other.number(field))
        siblings.push_back(other.number(field).value_or(0));
    }
    return siblings.size() < 3 || expected_.new_baseline ? 0 : std::ranges::min(siblings);
  }

  const Situation& situation_;
  const Expectation& expected_;
  double began_;
  Record start_;
  Record card_;
  Record baseline_;
  Record earlier_;
};

}  // namespace

Record baseline_of(const Situation& situation, const Expectation& expected) {
  const std::string uuid = situation.card(expected.gpu).text("uuid");
  const auto found = std::ranges::find(situation.baselines, uuid, [](const Record& it) { return it.text("uuid"); });
  return found == situation.baselines.end() || expected.new_baseline ? Record() : *found;
}

std::vector<Trial> try_readings(const Situation& first, const Situation& last, const Expectation& expected) {
  const Readings readings(first, last, expected);
  const Trial answers = readings.answers();
  if (answers.result != Result::passed) return {answers};
  return {answers,          readings.repairs(), readings.ecc(), readings.lifetime(), readings.links(&first != &last),
          readings.modes(), readings.xids()};
}

}  // namespace gpuwhy
