// Xids 13 and 31 look the same whoever is at fault. What they follow decides: one GPU, one program, or nothing.
#include <fmt/core.h>

#include "diagnose/leads/bursts.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kUnrelatedPrograms = 3;  // Two, where the faults also share one unit of the GPU.
constexpr std::size_t kFewestFaults = 3;
constexpr std::size_t kTimesItsSiblings = 3;
constexpr std::size_t kMostFaultsQuoted = 5;

struct Fault {
  const Event* event = nullptr;
  std::string program;
  std::string unit;
  std::string user;  ///< Or namespace.
};

/// The scheduler's jobs by node, to tell apart the many programs that are all called python.
class JobsByNode {
 public:
  explicit JobsByNode(const Scene& scene) {
    std::set<std::string_view> faulting;
    for (const Event* event : scene.events(Kind::xid)) faulting.insert(event->subject.node);
    for (const JobRecord& job : scene.evidence.jobs) {
      if (job.type != JobRecord::Type::job || job.state == "COMPLETED" || !job.when.latest || faulting.empty())
        continue;
      for (const auto& node : expand_hosts(job.nodes)) {
        if (faulting.contains(node)) by_end_[node].emplace(job.when.latest->seconds, &job);
      }
    }
  }

  /// The job that failed on that node just after the fault.
  [[nodiscard]] const JobRecord* job_of(const Event& event) const {
    const auto node = by_end_.find(event.subject.node);
    const auto time = event.when.exact();
    if (node == by_end_.end() || !time) return nullptr;
    const auto job = node->second.lower_bound(*time - 5);
    return job == node->second.end() || job->first > *time + 35 * kMinute ? nullptr : job->second;
  }

 private:
  ByName<std::map<double, const JobRecord*>> by_end_;
};

std::string program_in(const Catalog& catalog, const Burst& burst) {
  for (const Event* event : burst) {
    const std::string& name = event->subject.program;
    if (catalog.vocabulary.python_threads.found_in(name)) return "python";
    if (!name.empty()) return name;
  }
  return "";
}

using FaultsByGpu = std::map<std::pair<std::string, std::string>, std::vector<Fault>>;

FaultsByGpu gather(const Scene& scene) {
  const JobsByNode jobs(scene);
  const auto xids = scene.events(Kind::xid);
  FaultsByGpu faults;
  for (const Burst& burst : bursts_of(scene, {xids.begin(), xids.end()})) {
    const auto is_applications = [&](const Event* event) { return has(scene.meaning(*event).tags, Tag::app_fault); };
    const auto is_deeper = [&](const Event* event) {
      return scene.meaning(*event).role == Role::fault && !is_applications(event);
    };
    const auto found = std::ranges::find_if(burst, is_applications);
    if (found == burst.end() || std::ranges::any_of(burst, is_deeper)) continue;
    const Event& event = **found;
    // With its address masked, a fault is not known to be on the same GPU as any other.
    if (event.subject.pci.empty()) continue;
    Fault fault{&event, std::string(event.get(Capture::unrelated))};
    fault.user = event.get(event.get(Capture::namespace_).empty() ? Capture::user : Capture::namespace_);
    if (const JobRecord* job = fault.program.empty() ? jobs.job_of(event) : nullptr) {
      fault.program = job->user.empty() ? job->name : job->user + "'s " + job->name;
      fault.user = job->user;
    }
    if (fault.program.empty()) fault.program = program_in(scene.catalog, burst);
    if (!event.get(Capture::gpc).empty()) fault.unit = fmt::format("GPC {}", event.get(Capture::gpc));
    if (!event.get(Capture::tpc).empty()) fault.unit += fmt::format(", TPC {}", event.get(Capture::tpc));
    faults[{node_key(event), event.subject.pci}].push_back(std::move(fault));
  }
  return faults;
}

std::vector<std::string> programs_of(const std::vector<Fault>& faults) {
  std::set<std::string> programs;
  for (const Fault& fault : faults) programs.insert(fault.program);
  programs.erase("");
  return {programs.begin(), programs.end()};
}

std::string corroboration(const Scene& scene, const Subject& gpu) {
  for (const GpuState& state : scene.evidence.gpus) {
    if (state.subject.pci != gpu.pci || !may_share_node(state.subject, gpu)) continue;
    for (const Field field : {Field::ecc_uncorrected, Field::ecc_uncorrected_ever, Field::remapped_rows,
                              Field::retired_double, Field::repair_pending}) {
      if (state.value(field) > 0) return "Its record of uncorrectable errors or memory repairs points the same way.";
    }
    if (state.value(Field::ecc_uncorrected))
      return "Its ECC counters are clean, which does not clear it: ECC covers memory, not logic.";
  }
  return "";
}

Lead follows_gpu(const Scene& scene, const std::vector<Fault>& faults, bool one_unit, std::size_t elsewhere) {
  const auto programs = programs_of(faults);
  Lead lead = lead_of(scene, CauseId::faults_follow_gpu, *faults.front().event);
  lead.last = moment_of(scene, *faults.back().event, true);
  lead.subject.pid.reset();
  lead.subject.program.clear();
  lead.tags.insert(Tag::outputs_suspect);
  std::set<std::string_view> users;
  for (const Fault& fault : faults) users.insert(fault.user);
  const bool all_known = users.erase("") == 0;
  if (users.size() > 1 || all_known) lead.tags.insert(users.size() > 1 ? Tag::many_users : Tag::one_user);
  lead.confidence = one_unit || programs.size() > kUnrelatedPrograms ? Confidence::high : Confidence::medium;
  lead.details.push_back(fmt::format("{} by {} ({}), against {} on the node's other GPUs.",
                                     counted(std::ssize(faults), "fault"), counted(std::ssize(programs), "program"),
                                     list_of(programs), elsewhere));
  if (one_unit) lead.details.push_back(fmt::format("All are in {}.", faults.front().unit));
  if (auto more = corroboration(scene, lead.subject); !more.empty()) lead.details.push_back(std::move(more));
  for (const Fault& fault : faults) {
    if (lead.evidence.size() < kMostFaultsQuoted) lead.evidence.push_back(proof_of(scene, *fault.event));
  }
  return lead;
}

}  // namespace

void application_faults(const Scene& scene, Leads& leads) {
  const FaultsByGpu by_gpu = gather(scene);
  ByName<std::size_t> on_node;
  ByName<std::set<std::pair<std::string, std::string>>> gpus_of_program;
  for (const auto& [gpu, faults] : by_gpu) {
    on_node[gpu.first] += faults.size();
    for (const Fault& fault : faults) gpus_of_program[fault.program].insert(gpu);
  }
  for (const auto& entry : by_gpu) {
    const auto& faults = entry.second;
    const Fault& latest = faults.back();
    const std::size_t elsewhere = on_node[entry.first.first] - faults.size();
    const bool one_unit = !latest.unit.empty() &&
                          std::ranges::all_of(faults, [&](const Fault& fault) { return fault.unit == latest.unit; });
    if (faults.size() >= std::max(kFewestFaults, kTimesItsSiblings * elsewhere) &&
        programs_of(faults).size() >= kUnrelatedPrograms - (one_unit ? 1 : 0)) {
      leads.push_back(follows_gpu(scene, faults, one_unit, elsewhere));
      continue;
    }
    Lead lead = lead_of(scene, scene.meaning(*latest.event).cause, *latest.event);
    lead.addendum = true;
    const std::size_t gpus = latest.program.empty() ? 1 : gpus_of_program[latest.program].size();
    if (gpus > 1) {
      lead.details.push_back(
          fmt::format("The fault follows the program: {} faulted on {} GPUs.", latest.program, gpus));
    } else if (faults.size() > 1) {
      lead.tags.insert(Tag::unproven);
      lead.details.push_back(
          fmt::format("It has faulted {} times, always on this GPU{}. Run the program on another: if the fault stays "
                      "behind, it is the GPU's.",
                      faults.size(), one_unit ? " and in " + latest.unit : ""));
    } else {
      lead.details.emplace_back(
          "The kernel log holds one such fault on this GPU, which points at the application first.");
    }
    if (!scene.events(Kind::sanitizer_clean).empty()) lead.tags.insert(Tag::clean_memcheck);
    leads.push_back(std::move(lead));
  }
}

}  // namespace gpuwhy
