#include "diagnose/waste/find_waste.h"

#include <fmt/core.h>

#include "catalog/wording.h"
#include "diagnose/analysis.h"
#include "diagnose/verdict/advise.h"
#include "diagnose/verdict/investigation.h"
#include "diagnose/verdict/timeline.h"
#include "diagnose/waste/ledger.h"
#include "model/inputs.h"

namespace gpuwhy {
namespace {

constexpr double kLeastHours = 0.005;
constexpr std::size_t kLongRemedy = 130;

bool worse(const Amount& a, const Amount& b) {
  return std::pair(a.money.value_or(0), a.hours) > std::pair(b.money.value_or(0), b.hours);
}

/// `name_of` gives the group of an account and a cause; the cause is empty for the account's own hours.
template <class Name>
std::vector<WasteGroup> group(const Ledger& ledger, const std::vector<WasteRow>& rows, Name name_of) {
  ByName<WasteGroup> groups;
  ByName<ByName<double>> causes;
  for (const WasteRow& row : rows) {
    const std::string name = name_of(row.account, row.cause);
    WasteGroup& sum = groups[name];
    sum.wasted += row.amount;
    sum.hours_by_kind.at(static_cast<std::size_t>(row.kind)) += row.amount.hours;
    auto& hours = causes[name];
    hours[row.cause] += row.amount.hours;
    if (sum.main_cause.empty() || hours[row.cause] > hours[sum.main_cause]) sum.main_cause = row.cause;
  }
  for (const auto& [account, entry] : ledger.accounts) {
    if (name_of(account, "") != name_of(account, "any")) break;
    WasteGroup& sum = groups[name_of(account, "")];
    sum.held_hours += entry.held;
    sum.sampled_hours += entry.sampled;
    // A GPU that waits for another looks busy too, so it realises no more than what was not lost.
    double kept = entry.sampled;
    for (const auto& lost : entry.lost) kept -= entry.held > 0 ? lost.second * entry.sampled / entry.held : 0;
    sum.busy_hours += std::max(0.0, std::min(entry.busy - entry.busy_in_downtime, kept));
  }
  std::vector<WasteGroup> list;
  for (auto& [name, sum] : groups) {
    sum.name = name;
    list.push_back(std::move(sum));
  }
  std::ranges::stable_sort(list, worse, &WasteGroup::wasted);
  return list;
}

void add_rows(const Ledger& ledger, const Prices& prices, Waste& waste) {
  Names unpriced;
  for (const auto& [account, entry] : ledger.accounts) {
    const auto price = prices.of(account.model);
    for (const auto& [why, hours] : entry.lost) {
      if (!(hours >= kLeastHours)) continue;
      waste.rows.push_back(
          {account, why.first, why.second, {hours, price ? std::optional(hours * *price) : std::nullopt}});
      if (!price && prices.given()) add_once(unpriced, account.model.empty() ? "GPUs of unknown model" : account.model);
    }
  }
  std::ranges::stable_sort(waste.rows, worse, &WasteRow::amount);
  if (!unpriced.empty())
    waste.notes.push_back(
        fmt::format("The money leaves out {}, for which the config has no price.", list_of(unpriced)));
}

void add_remedies(const Scene& scene, const Incidents& incidents, Waste& waste) {
  for (const WasteGroup& sum : waste.by_cause) {
    const auto general = scene.catalog.remedies.find(sum.name);
    const auto incident = std::ranges::find(incidents, sum.name, [](const Incident& it) { return it.root.cause; });
    if (general != scene.catalog.remedies.end()) {
      waste.remedies[sum.name] = general->second;
    } else if (incident != incidents.end()) {
      Lead root = incident->root;
      root.severity = Severity::ticket;
      const Finding finding = advise(scene, std::move(root), incident->run ? &scene.runs[*incident->run] : nullptr);
      std::string& remedy = waste.remedies[sum.name] = finding.summary + ".";
      for (const Action& action : finding.actions) {
        if (action.action != "restart_job" && remedy.size() < kLongRemedy) (remedy += ' ') += action.why;
      }
    }
  }
}

Timeline timeline_of(const Scene& scene, const Incidents& incidents, Ledger& ledger, const Waste& waste) {
  const auto worst = waste.rows.empty() ? incidents.end() : std::ranges::find_if(incidents, [&](const Incident& it) {
    return it.root.cause == waste.rows.front().cause && it.run &&
           scene.runs[*it.run].job == waste.rows.front().account.job;
  });
  Timeline timeline = worst != incidents.end() ? timeline_of(scene, worst->root, &scene.runs[*worst->run])
                                               : timeline_of(scene, {.cause = CauseId::healthy}, nullptr);
  if (worst != incidents.end()) timeline.note = "Below the first panel is the costliest loss. " + timeline.note;
  if (!ledger.course.held.empty()) {
    timeline.panels.insert(timeline.panels.begin(),
                           {"GPUs",
                            "",
                            {{"held", Timeline::Role::limit, std::move(ledger.course.held)},
                             {"realised", Timeline::Role::sibling, std::move(ledger.course.busy)},
                             {"wasted", Timeline::Role::suspect, std::move(ledger.course.lost)}}});
  }
  return timeline;
}

}  // namespace

Waste waste_of(const Analysis& analysis) {
  const Scene& scene = *analysis.scene;
  const Question& question = scene.question;
  const Incidents& incidents = analysis.incidents;
  Waste waste{.currency = question.prices.currency, .priced = question.prices.given()};
  Ledger ledger = keep_ledger(scene, claims_of(scene, incidents, waste.notes), waste.notes);
  waste.from = ledger.from;
  waste.to = ledger.to;
  waste.gpus = ledger.gpus;
  waste.free_hours = ledger.free_hours;
  add_rows(ledger, question.prices, waste);
  using Why = const std::string&;
  const auto all = group(ledger, waste.rows, [](const Account&, Why) { return std::string(); });
  if (!all.empty()) waste.total = all.front();
  waste.by_cause = group(ledger, waste.rows, [](const Account&, Why cause) { return cause; });
  waste.by_job = group(ledger, waste.rows, [](const Account& account, Why) { return account.job; });
  waste.by_user = group(ledger, waste.rows, [](const Account& account, Why) { return account.user; });
  waste.by_node = group(ledger, waste.rows, [](const Account& account, Why) { return account.node; });
  add_remedies(scene, incidents, waste);
  if (scene.telemetry.gpus.empty())
    waste.notes.emplace_back("No GPU's samples were read, so idleness and slowdowns are not counted.");

  waste.not_checked = missing_series(scene, analysis.inquiry);
  waste.requests = requests_of(scene, analysis.inquiry);
  waste.timeline = timeline_of(scene, incidents, ledger, waste);
  waste.inputs = one_for_each_file(scene.evidence.inputs);
  return waste;
}

Waste find_waste(Evidence evidence, const Catalog& catalog, const Question& question, const Stamp& now) {
  return waste_of(analyse(std::move(evidence), catalog, question, now));
}

}  // namespace gpuwhy
