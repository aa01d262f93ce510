#include "diagnose/join/join.h"

namespace gpuwhy {
namespace {

/// What goes with a name, as long as all that was seen with it agrees.
class Directory {
 public:
  void learn(const std::string& name, const Subject& seen) {
    Entry& entry = entries_[name];
    const bool other_uuid = !seen.uuid.empty() && !entry.gpu.uuid.empty() && seen.uuid != entry.gpu.uuid;
    entry.ambiguous = entry.ambiguous || other_uuid || !may_share_gpu(entry.gpu, seen);
    // A job sees its own numbering, so two indexes for one GPU mean that neither can be trusted.
    entry.two_indexes = entry.two_indexes || (seen.gpu && entry.gpu.gpu && seen.gpu != entry.gpu.gpu);
    entry.gpu.fill_from({.node = seen.node, .pci = seen.pci, .uuid = seen.uuid, .gpu = seen.gpu});
    if (entry.two_indexes) entry.gpu.gpu.reset();
  }

  void complete(const std::string& name, Subject& subject) const {
    const auto found = entries_.find(name);
    if (found != entries_.end() && !found->second.ambiguous) subject.fill_from(found->second.gpu);
  }

 private:
  struct Entry {
    Subject gpu;
    bool ambiguous = false;
    bool two_indexes = false;
  };
  ByName<Entry> entries_;
};

std::vector<std::string> names_of(const Subject& subject) {
  std::vector<std::string> names;
  if (!subject.uuid.empty()) names.push_back(subject.uuid);
  if (!subject.pci.empty()) names.push_back(subject.node + " at " + subject.pci);
  if (subject.gpu) names.push_back(subject.node + " number " + std::to_string(*subject.gpu));
  return names;
}

/// Old exporters and dmon name a GPU by its index alone, and NCCL by its address. A rank's index is the host's where
/// the job has all the node's GPUs, or sees more than it has.
void number_ranks(Evidence& evidence) {
  ByName<std::set<int>> indexes;
  for (const Series& series : evidence.series) {
    if (series.subject.gpu && series.subject.pci.empty()) indexes[series.subject.node].insert(*series.subject.gpu);
  }
  ByName<std::map<std::string, int>> seen_as;
  for (const Placement& rank : evidence.placements) {
    if (rank.seen_as && indexes.contains(rank.subject.node))
      seen_as[rank.subject.node][rank.subject.pci] = *rank.seen_as;
  }
  for (Placement& rank : evidence.placements) {
    const auto node = seen_as.find(rank.subject.node);
    if (node == seen_as.end()) continue;
    std::set<int> own;
    for (const auto& entry : node->second) own.insert(entry.second);
    const bool sees_more = *own.rbegin() >= std::ssize(own);
    if (own.size() == node->second.size() && (sees_more || own == indexes[node->first]))
      rank.subject.gpu = rank.seen_as;
  }
}

}  // namespace

void identify_gpus(Evidence& evidence) {
  number_ranks(evidence);
  // The table that a job prints as it starts counts only the job's GPUs.
  for (GpuState& state : evidence.gpus) {
    if (!state.subject.pci.empty() && has(evidence.inputs[state.source.input].formats, "job_log"))
      state.subject.gpu.reset();
  }
  // Twice, since a name that the first round adds may lead to more.
  for (int round = 0; round < 2; ++round) {
    Directory directory;
    evidence.for_each_observation([&](const Observation& seen) {
      for (const auto& name : names_of(seen.subject)) directory.learn(name, seen.subject);
    });
    evidence.for_each_observation([&](Observation& seen) {
      const auto names = names_of(seen.subject);
      for (std::size_t i = 0; i < std::min<std::size_t>(names.size(), 2); ++i)
        directory.complete(names[i], seen.subject);
    });
  }
}

}  // namespace gpuwhy
