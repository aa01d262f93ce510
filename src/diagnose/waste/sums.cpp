#include "diagnose/waste/ledger.h"

namespace gpuwhy {

void take_sums(const Scene& scene, Ledger& ledger) {
  std::map<std::string_view, const Run*> runs;
  for (const Run& run : scene.runs) runs[run.job] = &run;
  std::map<Account, Usage> sums;
  for (const Usage& usage : scene.evidence.usage) {
    const Run run{.job = job_name(scene.catalog, usage.subject, usage.holder),
                  .user = usage.holder.user.empty() ? usage.holder.space : usage.holder.user,
                  .of_pods = usage.subject.job.empty()};
    // They are by node, and so say nothing of one GPU.
    if (run.job.empty() || !scene.asks_about(run) || !scene.asks_about(usage.subject) || !scene.question.gpu.empty())
      continue;
    const auto known = runs.find(run.job);
    Usage& sum = sums[account_of(known != runs.end() && run.user.empty() ? *known->second : run, usage.subject.node,
                                 usage.model)];
    sum.held += usage.held / kHour;
    sum.busy += usage.busy / kHour;
    sum.idle += usage.idle / kHour;
  }
  for (const auto& [account, sum] : sums) {
    Ledger::Entry& entry = ledger.accounts[account];
    ledger.free_hours += entry.held - sum.held;
    entry.held = entry.sampled = sum.held;
    entry.busy = sum.busy;
    const double idle = std::max(0.0, sum.idle - entry.idle_in_downtime);
    std::erase_if(entry.lost, [](const auto& lost) { return lost.first.second == LossKind::idle; });
    double others = 0;
    for (const auto& lost : entry.lost) others += lost.second;
    for (auto& lost : entry.lost) lost.second *= others > sum.held - idle ? (sum.held - idle) / others : 1;
    entry.lost[{CauseId::idle_allocation, LossKind::idle}] = idle;
  }
  ledger.free_hours = std::max(0.0, ledger.free_hours);
}

}  // namespace gpuwhy
