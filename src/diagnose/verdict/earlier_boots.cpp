#include "diagnose/verdict/earlier_boots.h"

#include <fmt/core.h>

#include "catalog/wording.h"
#include "diagnose/leads/look.h"
#include "diagnose/verdict/touch.h"

namespace gpuwhy {
namespace {

constexpr double kTimeToReboot = kHour;  // From a crash until someone reboots because of it.

std::string node_or_log(const Lead& lead) {
  return lead.subject.node.empty() ? fmt::format("input {}", lead.first.input) : lead.subject.node;
}

std::string fault_key(const Lead& lead) {
  // Errors with no known cause are the same only if they mean the same.
  const bool unexplained = lead.cause == CauseId::inconclusive && !lead.evidence.empty();
  const std::string what = unexplained ? lead.evidence.front().means : lead.cause.text();
  return fmt::format("{} {} {}", node_or_log(lead), gpu_key(lead.subject), what.substr(0, what.rfind(" (")));
}

/// The GPU or the node was of no use from the fault until it was restarted.
bool lasted_until_restart(const Catalog& catalog, const Lead& lead) {
  const Cause& cause = catalog.cause(lead.cause);
  return cause.persists || cause.name == CauseId::node_lost || asks_recovery(lead.tags) ||
         lead.tags.contains(Tag::host_hardware);
}

}  // namespace

EarlierBoots::EarlierBoots(const Scene& scene, const Leads& leads, double latest)
    : scene_(scene), boots_(scene.evidence, scene.catalog), latest_(latest) {
  for (const Lead& lead : leads) {
    if (lead.run || lead.addendum || lead.severity == Severity::info) continue;
    const int restarts = place(lead, lead.last).restarts_after;
    if (restarts == 0 && lead.strength >= Role::symptom) failing_now_.insert(node_or_log(lead));
    if (lead.seen || lead.of_series()) continue;
    Occurrences& known = occurrences_[fault_key(lead)];
    known.boots.insert({restarts, place(lead, lead.first).restarts_after});
    known.first = std::min(known.first, lead.first.earliest.value_or(kForever));
    known.last = std::max(known.last, lead.last.latest.value_or(0));
  }
  for (const GpuState& state : scene.evidence.gpus) snapshots_[state.subject.node].push_back(&state);
  for (const Event* look : scene.events(Kind::seen_look)) looked_at_.insert(look->subject.node);
}

BootPlace EarlierBoots::place(const Lead& lead, const Moment& moment) const {
  return boots_.of(lead.subject.node, moment.input).place(moment.input, moment.line, moment.exact());
}

const EarlierBoots::Occurrences* EarlierBoots::repeats_of(const Lead& lead) const {
  const auto found = occurrences_.find(fault_key(lead));
  return found != occurrences_.end() && found->second.boots.size() > 1 ? &found->second : nullptr;
}

double EarlierBoots::recurs_for(const Lead& lead) const {
  const Occurrences* repeats = repeats_of(lead);
  return repeats != nullptr && lead.owner == Owner::hardware ? std::max(0.0, repeats->last - repeats->first) : 0;
}

bool EarlierBoots::is_seen_well_later(const Lead& lead) const {
  const auto snapshots = snapshots_.find(lead.subject.node);
  if (snapshots == snapshots_.end() || !lead.subject.names_gpu()) return false;
  const int restarts = place(lead, lead.last).restarts_after;
  const bool needs_flag = scene_.catalog.in_group(GroupId::needs_new_card, lead.cause);
  bool well = false;
  for (const GpuState* state : snapshots->second) {
    if (!is_same_gpu(state->subject, lead.subject)) continue;
    // A bug report reads the GPUs after it has copied the logs.
    const bool in_report = state->source.input == lead.last.input &&
                           has(scene_.evidence.inputs[state->source.input].formats, "nvidia_bug_report");
    const auto date = state->when.exact();
    const NodeBoots& boots = boots_.of(lead.subject.node, lead.last.input);
    const bool later = date && lead.last.latest && *date > *lead.last.latest &&
                       boots.place(0, 0, *date - kClockDrift).restarts_after < restarts;
    if (!in_report && !later) continue;
    if (shows_fault(scene_.catalog, *state)) return false;
    well = well || (needs_flag ? state->value(Field::repair_failed).has_value() : !state->readings.empty());
  }
  return well;
}

void EarlierBoots::annotate(Lead& lead) const {
  if (looked_at_.contains(lead.subject.node) || lead.severity == Severity::info) return;
  if (lead.tags.contains(Tag::rebooted) && is_seen_well_later(lead)) lead.tags.insert({Tag::recovered, Tag::seen_well});
  if (const Occurrences* repeats = repeats_of(lead); repeats != nullptr && !lead.seen)
    lead.details.push_back(fmt::format("It has happened in {} boots or loads of the driver.", repeats->boots.size()));
}

bool EarlierBoots::is_asked_about(const Lead& lead) const {
  return scene_.since || scene_.until || !scene_.question.symptom.empty() ||
         (scene_.focus && touch(scene_, lead, *scene_.focus) != Touch::no);
}

bool EarlierBoots::led_to_last_restart(const Lead& lead, const BootPlace& boot) const {
  const auto last = lead.last.latest;
  if (last && latest_ - *last <= scene_.question.recent) return true;
  if (boot.restarts_after > 1) return false;
  return lasted_until_restart(scene_.catalog, lead) || !last || !boot.next_restart ||
         *boot.next_restart - *last <= kTimeToReboot;
}

void EarlierBoots::weigh(Lead& lead) const {
  // A look at the live node tells more than its logs can, and has been weighed already.
  if (!lead.tags.contains(Tag::rebooted) || lead.severity == Severity::info || looked_at_.contains(lead.subject.node))
    return;
  const BootPlace boot = place(lead, lead.last);
  if (boot.restarts_after == 0 || persists(scene_, lead) || repeats_of(lead) != nullptr || is_asked_about(lead) ||
      led_to_last_restart(lead, boot))
    return;
  const std::string history = fmt::format("This is history: it was {} ago", counted(boot.restarts_after, "restart"));
  if (lead.tags.contains(Tag::seen_well)) {
    lead.set_aside(history + ", and the GPU has been seen well since.");
  } else if (!lasted_until_restart(scene_.catalog, lead)) {
    lead.play_down(history + ", and has not happened since.");
  } else if (failing_now_.contains(node_or_log(lead))) {
    lead.play_down(history + ", and the latest boot has a fault of its own.");
  } else {
    lead.severity = Severity::ticket;
    lead.confidence = std::min(lead.confidence, Confidence::medium);
    lead.details.push_back(fmt::format("It was {} ago, and has not happened since. Nothing shows the GPU's state now.",
                                       counted(boot.restarts_after, "restart")));
  }
}

}  // namespace gpuwhy
