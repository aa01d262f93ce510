#include "recover/rma.h"

#include <fmt/core.h>

#include "diagnose/recovery_needs.h"

namespace gpuwhy {
namespace {

Criterion by_readings(const RmaRule& rule, const Record& card, const HistoryView& past) {
  Criterion found{rule.name, rule.text, rule.of_nvidia};
  std::optional<double> sum;
  bool remembered = false;
  for (const auto& field : rule.fields) {
    auto value = card.number(field);
    // A card that no longer answers has what was last read.
    for (const CounterTrend& trend : past.trends) {
      if (value || trend.field != field || trend.points.empty()) continue;
      value = trend.points.back().value;
      remembered = true;
    }
    if (value) sum = sum.value_or(0) + *value;
  }
  if (sum) found.met = *sum >= rule.at_least;
  found.detail = !sum ? (card.flag(Field::health) && card.number(Field::latency) ? "this GPU does not report it"
                                                                                 : "the GPU could not be read")
                      : fmt::format("{} {:.0f}", remembered ? "it last read" : "it reads", *sum);
  return found;
}

Criterion by_cause(const RmaRule& rule, const Situation& situation, const Subject& gpu, const HistoryView& past) {
  Criterion found{rule.name, rule.text, rule.of_nvidia, false, "nothing shows it"};
  const auto times = std::max(std::ranges::count(past.events, rule.cause, &PastEvent::cause),
                              std::ranges::count(past.incidents, rule.cause, &PastIncident::cause));
  if (times > 0) found.detail = fmt::format("the history has it {}", times == 1 ? "once" : counted(times, "time"));
  found.met = times > 0;
  for (const Trouble& trouble : situation.troubles) {
    if (trouble.finding.cause != rule.cause || trouble.over || !concerns(trouble, gpu)) continue;
    found.met = true;
    found.detail = times > 0 ? "the node shows it, and " + found.detail : "the node shows it";
    break;
  }
  return found;
}

}  // namespace

RmaCase make_case(const Situation& situation, const Subject& gpu, const HistoryView& past, const Catalog& catalog) {
  RmaCase found{situation.node, situation.driver_version, situation.time, situation.card(gpu)};
  std::ranges::copy_if(situation.gpus, std::back_inserter(found.siblings),
                       [&](const Record& card) { return card.text("pci") != gpu.pci; });
  for (const RmaRule& rule : catalog.recovery.criteria)
    found.criteria.push_back(rule.cause.empty() ? by_readings(rule, found.gpu, past)
                                                : by_cause(rule, situation, gpu, past));
  found.past = past;
  // Where no agent ran, only the log has them.
  for (const Trouble& trouble : situation.troubles) {
    const Finding& finding = trouble.finding;
    const auto same = [&](const PastEvent& event) {
      return event.xid == finding.xid && event.first <= finding.latest.value_or(0) + kMinute &&
             event.latest() + kMinute >= finding.time;
    };
    if (!finding.xid || !concerns(trouble, gpu) || finding.evidence.empty() || std::ranges::any_of(past.events, same))
      continue;
    found.past.events.push_back({.subject = gpu,
                                 .cause = finding.cause,
                                 .means = finding.evidence.front().means,
                                 .message = finding.evidence.front().quote,
                                 .xid = finding.xid,
                                 .first = finding.time,
                                 .last = finding.latest});
  }
  std::ranges::stable_sort(found.past.events, {}, &PastEvent::first);
  found.gaps = situation.notes;
  return found;
}

}  // namespace gpuwhy
