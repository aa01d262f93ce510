#include "diagnose/verdict/follow_ups.h"

#include "diagnose/leads/host_load.h"

namespace gpuwhy {

std::vector<FollowUp> follow_ups_of(const Scene& scene, const Report& report) {
  std::vector<FollowUp> wanted;
  if (scene.events(Kind::seen_look).empty()) return wanted;
  const auto unrecorded = [&](const std::string& job) {
    return !job.empty() && std::ranges::none_of(scene.evidence.jobs,
                                                [&](const JobRecord& record) { return record.subject.job == job; });
  };
  std::vector<const Finding*> findings{&report.verdict};
  for (const Finding& finding : report.other_findings) findings.push_back(&finding);
  bool needs_samples = !scene.question.symptom.empty() && scene.question.symptom != "crashed";
  for (const Finding* finding : findings) {
    if (finding->severity == Severity::info) continue;
    needs_samples = needs_samples || (scene.catalog.cause(finding->cause).slows && !finding->subject.pci.empty());
    if (scene.catalog.in_group(GroupId::fabric, finding->cause)) add_once(wanted, {FollowUp::Probe::fabric_log});
    if (finding == &report.verdict && !scene.focus && unrecorded(finding->subject.job))
      wanted.push_back({FollowUp::Probe::job_and_log, finding->subject.job});
  }
  for (const Process& process : scene.evidence.processes) {
    if (process.gpu_bytes && unrecorded(process.subject.job))
      add_once(wanted, {FollowUp::Probe::job, process.subject.job});
  }
  for (const GpuState& state : scene.evidence.gpus) {
    const double load = state.value(Field::utilisation).value_or(0);
    needs_samples = needs_samples || (state.value(Field::process_count) > 0 && load >= kIdlePercent && load < kStarved);
  }
  if (needs_samples && scene.telemetry.gpus.empty()) wanted.push_back({FollowUp::Probe::samples});
  return wanted;
}

}  // namespace gpuwhy
