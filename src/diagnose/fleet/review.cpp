#include <cmath>
#include <set>

#include "catalog/wording.h"
#include "diagnose/fleet/reviewing.h"
#include "model/recovery.h"

namespace gpuwhy {
namespace {

ByName<const Stay*> present_cards(const FleetFacts& facts) {
  std::set<std::string> nodes;
  for (const FleetNode& node : facts.nodes) nodes.insert(node.name);
  ByName<const Stay*> latest;
  ByName<const Stay*> in_slot;
  for (const Stay& stay : facts.stays)
    latest[stay.subject.uuid] = in_slot[stay.subject.node + ' ' + stay.subject.pci] = &stay;
  std::erase_if(latest, [&](const auto& entry) {
    const Subject& gpu = entry.second->subject;
    return !nodes.contains(gpu.node) || in_slot[gpu.node + ' ' + gpu.pci] != entry.second;
  });
  return latest;
}

void weigh_records(Reviewing& it) {
  constexpr double kMostTimes = 5;
  const auto weigh = [&](const char* name, const ByName<Names>& by_card) {
    for (const auto& [uuid, all] : by_card) {
      const auto count = static_cast<double>(all.size());
      if (count < it.rule(name).at_least || !it.cards.contains(uuid)) continue;
      const std::set<std::string> causes(all.begin(), all.end());
      const Record values =
          Record().set(Capture::count, count).set(Capture::cause, list_of({causes.begin(), causes.end()}));
      it.count_against(*it.cards[uuid], name, fill_text(it.rule(name).summary, as_captures(values.fields)),
                       std::min(count, kMostTimes));
    }
  };
  ByName<Names> beyond_repair;
  ByName<Names> incidents;
  ByName<Names> resets;
  for (const auto& growth : it.facts.growths) {
    if (growth.field == name_of(Field::repair_failed) && growth.value > 0) beyond_repair[growth.uuid].emplace_back();
  }
  for (const Downtime& down : it.facts.grave) {
    if (down.incident.owner == name_of(Owner::hardware))
      incidents[down.incident.subject.uuid].push_back(down.incident.cause);
  }
  for (const PastEvent& event : it.facts.resets_and_drivers) {
    // One that was reset only along with its peer is blameless.
    if (event.is_reset() && capture(event.captures, Capture::for_).empty()) resets[event.subject.uuid].emplace_back();
  }
  weigh("repair_failed", beyond_repair);
  weigh("hardware_incidents", incidents);
  weigh("many_resets", resets);
}

}  // namespace

double chance_of(double count, double expected) {
  constexpr int kTerms = 200;
  if (count <= expected) return 1;
  double chance = 0;
  for (int more = 0; more < kTerms && expected > 0; ++more)
    chance += std::exp((count + more) * std::log(expected) - expected - std::lgamma(count + more + 1));
  return chance;
}

Insight& Reviewing::note(const char* name, Record values, const Stay* card, double time) {
  const Subject gpu = card != nullptr ? card->subject : Subject();
  if (card != nullptr)
    values.set(Capture::gpu, gpu_on_node(gpu)).set(Capture::node, gpu.node).set(Capture::pci, gpu.pci);
  values.set(Capture::time, format_time(time).substr(0, 10));
  Insight& insight =
      found.insights.emplace_back(Insight{name, fill_text(rule(name).summary, as_captures(values.fields)),
                                          fill_text(rule(name).advice, as_captures(values.fields)), gpu, "", time});
  if (card != nullptr) count_against(*card, name, insight.summary + '.', 1);
  return insight;
}

void Reviewing::count_against(const Stay& card, const char* name, const std::string& reason, double times) {
  if (rule(name).weight <= 0) return;
  Replacement& suspect = suspects.try_emplace(card.subject.uuid, Replacement{card}).first->second;
  suspect.score += rule(name).weight * times;
  suspect.reasons.push_back(reason);
}

Review review(const FleetFacts& facts, const Catalog& catalog, const Prices& prices, double now) {
  Reviewing it{facts, catalog, now, present_cards(facts), {now, kReviewed / kDay}};
  weigh_records(it);
  // What concerns more of the fleet comes first.
  driver_onsets(it);
  programs_and_gpus(it);
  unlike_siblings(it);
  moved_cards(it);
  std::stable_partition(it.found.insights.begin(), it.found.insights.end(),
                        [](const Insight& insight) { return insight.kind != "card_moved"; });
  downtimes(it, prices);
  for (auto& entry : it.suspects) it.found.replacements.push_back(std::move(entry.second));
  std::ranges::stable_sort(it.found.replacements, std::greater(), &Replacement::score);
  return std::move(it.found);
}

}  // namespace gpuwhy
