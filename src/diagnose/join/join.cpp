#include "diagnose/join/join.h"

#include "model/history.h"

namespace gpuwhy {
namespace {

/// Pids are used again, so the process must be on that GPU, and must have started before the Xid. Where its start is
/// not known, it must have been seen soon after.
bool may_have_raised(const Process& process, const Event& xid) {
  constexpr double kRounding = 1;
  if (!may_share_gpu(process.subject, xid.subject)) return false;
  const auto raised = xid.last.exact();
  if (!raised || !process.when.earliest) return true;
  return process.when.earliest->seconds <= *raised + (process.when.exact() ? kHour : kRounding);
}

/// An Xid whose process still runs is that process's job's.
void trace_xids(Evidence& evidence) {
  std::map<std::pair<std::string_view, std::optional<int>>, const Process*> traced;
  for (const Process& process : evidence.processes) {
    if (process.traced && process.subject.pid) traced[{process.subject.node, process.subject.pid}] = &process;
  }
  for (Event& event : evidence.events) {
    const auto found = event.kind == Kind::xid ? traced.find({event.subject.node, event.subject.pid}) : traced.end();
    if (found == traced.end() || !event.get(Capture::whose).empty()) continue;
    const Process& process = *found->second;
    if (!may_have_raised(process, event)) continue;
    event.subject.job = process.subject.job;
    const Workload workload{process.subject.job, process.holder.pod, process.holder.space, process.user};
    const Record whose = Record().set(Capture::whose, workload.name()).set(Capture::pod, workload.pod);
    for (const auto& [name, value] : whose.fields) event.captures.emplace_back(name, value);
  }
}

bool node_runs(const Scene& scene, Capture service) {
  return std::ranges::any_of(scene.events(Kind::seen_services),
                             [&](const Event* seen) { return seen->get(service) == "1"; });
}

}  // namespace

void join(Scene& scene, const Stamp& now) {
  resolve_clocks(scene, now);
  name_nodes(scene);
  identify_gpus(scene.evidence);
  drop_duplicate_xids(scene.evidence);
  trace_xids(scene.evidence);
  gather_devices(scene);
  gather_runs(scene);
  seat_runs(scene);
  choose_focus(scene);
  align_zones(scene);
  for (Run& run : scene.runs) run.pace = pace_of(scene.question, run);
  const auto labelled = [&](bool of_pods) {
    return std::ranges::any_of(
        scene.runs, [&](const Run& run) { return run.basis == Run::Basis::labels && run.of_pods == of_pods; });
  };
  const Run* run = scene.focused();
  scene.slurm = scene.has_format("slurm") || scene.has_format("slurm_queue") || labelled(false) ||
                node_runs(scene, Capture::slurmd) || (run != nullptr && !run->job.empty() && !run->of_pods);
  scene.kubernetes = scene.has_format("kubernetes") || labelled(true) || node_runs(scene, Capture::kubelet);
}

}  // namespace gpuwhy
