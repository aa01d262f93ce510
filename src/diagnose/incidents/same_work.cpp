#include "diagnose/incidents/same_work.h"

namespace gpuwhy {
namespace {

/// A process's name without what differs among the threads and ranks of one job.
std::string program_family(const Catalog& catalog, std::string name) {
  if (catalog.vocabulary.python_threads.found_in(name)) return "python";
  std::erase_if(name, is_digit);
  return name;
}

/// Two applications faulted, on different GPUs and under different names.
bool are_other_programs(const Catalog& catalog, const Lead& a, const Lead& b) {
  return a.owner == Owner::job && b.owner == Owner::job && !may_share_gpu(a.subject, b.subject) &&
         !a.subject.program.empty() && !b.subject.program.empty() &&
         program_family(catalog, a.subject.program) != program_family(catalog, b.subject.program);
}

/// By the account of the job in question, where one of the leads is known to be that job's.
Touch same_work_by_run(const Scene& scene, std::size_t index, const Lead& a, const Lead& b) {
  const Run& run = scene.runs[index];
  const auto in_run = [&](const Lead& lead) {
    if (touch(scene, lead, index) == Touch::no) return Touch::no;
    return run.rank_of(lead.subject) != nullptr ? Touch::yes : had_gpu(run, lead.subject);
  };
  const Touch first = in_run(a);
  const Touch second = in_run(b);
  if (std::max(first, second) != Touch::yes) return Touch::maybe;
  // A job of several ranks may well have had the other GPU, though its log does not place them all.
  const bool has_peers = run.world_size > 1 || run.ranks.size() > 1;
  const Touch other = std::min(first, second);
  return other == Touch::maybe && has_peers ? Touch::yes : other;
}

}  // namespace

Touch had_gpu(const Run& run, const Subject& gpu) {
  if (gpu.pci.empty()) return Touch::maybe;
  if (run.basis >= Run::Basis::allocation && !run.seats.empty()) {
    const auto is_it = [&](const Seat& seat) { return is_same_gpu(seat.gpu->subject, gpu); };
    const auto may_be_it = [&](const Seat& seat) { return may_share_gpu(seat.gpu->subject, gpu); };
    if (std::ranges::any_of(run.seats, is_it)) return Touch::yes;
    return std::ranges::any_of(run.seats, may_be_it) ? Touch::maybe : Touch::no;
  }
  bool all_placed = run.world_size > 0 && std::ssize(run.ranks) >= run.world_size;
  for (const auto& entry : run.ranks) {
    const Subject& rank = entry.second;
    if (rank.pci == gpu.pci && (!run.nodes_certain || may_share_node(rank, gpu))) return Touch::yes;
    all_placed = all_placed && !rank.pci.empty();
  }
  return all_placed ? Touch::no : Touch::maybe;
}

Touch same_work(const Scene& scene, const Lead& a, const Lead& b) {
  const auto if_equal = [](const auto& first, const auto& second) { return first == second ? Touch::yes : Touch::no; };
  if (!a.subject.job.empty() && !b.subject.job.empty()) return if_equal(a.subject.job, b.subject.job);
  if (a.subject.pid && a.subject.pid == b.subject.pid && may_share_node(a.subject, b.subject)) return Touch::yes;
  if (a.hits && b.hits) return if_equal(a.hits, b.hits);
  const auto first_pod = capture(a.values, Capture::pod);
  const auto second_pod = capture(b.values, Capture::pod);
  if (!first_pod.empty() && !second_pod.empty()) return if_equal(first_pod, second_pod);
  const Touch by_run = scene.focus ? same_work_by_run(scene, *scene.focus, a, b) : Touch::maybe;
  return by_run == Touch::maybe && are_other_programs(scene.catalog, a, b) ? Touch::no : by_run;
}

}  // namespace gpuwhy
