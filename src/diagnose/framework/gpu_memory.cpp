// Why a GPU was full, from the sizes in PyTorch's message: the job's own need, fragmentation, or someone else.
#include <fmt/core.h>

#include "diagnose/leads/lead.h"

namespace gpuwhy {
namespace {

constexpr double kContext = kGiB;         // What a process holds beside PyTorch's allocator, roughly.
constexpr double kForeignShare = 0.25;    // Of the GPU, before others' memory is the cause and not a detail.
constexpr double kFragmentedShare = 0.1;  // Of what PyTorch reserved, before its unused part is the cause.

struct Memory {
  double wanted = 0;
  double total = 0;
  double free = 0;
  double allocated = 0;
  double unused = 0;
  double foreign = 0;
  std::vector<std::string_view> holders;  ///< Other processes, the largest first.

  [[nodiscard]] bool held_by_others() const { return foreign >= kForeignShare * total && foreign + free >= wanted; }
};

std::optional<Memory> memory_of(const Event& event) {
  const auto size = [&](Capture name) { return to_bytes(event.get(name)); };
  const auto wanted = size(Capture::wanted);
  const auto total = size(Capture::total);
  const auto free = size(Capture::free);
  const auto allocated = size(Capture::allocated);
  if (!wanted || !total || !free || !allocated || *total <= 0) return std::nullopt;
  Memory memory{*wanted, *total, *free, *allocated};
  memory.unused = size(Capture::unused).value_or(size(Capture::reserved).value_or(*allocated) - *allocated);
  const double reserved = *allocated + memory.unused;
  std::multimap<double, std::string_view, std::greater<>> listed;
  std::string_view pid;
  for (const auto& [name, value] : event.captures) {
    if (name == Capture::other_pid) pid = value;
    if (name == Capture::other_size) listed.emplace(to_bytes(value).value_or(0), pid);
  }
  // In a container the message lists the process itself among the others: it is the smallest that holds its reserve.
  double own = size(Capture::own).value_or(reserved + kContext);
  const auto after_own = listed.upper_bound(reserved * 0.99);
  if (!size(Capture::own) && after_own != listed.begin() &&
      std::prev(after_own)->first < 1.25 * reserved + 4 * kContext) {
    own = std::prev(after_own)->first;
    listed.erase(std::prev(after_own));
  }
  memory.foreign = std::max(0.0, *total - *free - own);
  for (const auto& entry : listed) memory.holders.push_back(entry.second);
  return memory;
}

/// Several ranks of one node fail on one GPU, which others fill: they are each other's.
bool ranks_share_gpu(const Run& run, const Event& event, const Memory& memory) {
  const auto is_rank = [&](std::string_view pid) {
    return run.rank_of({.node = event.subject.node, .pid = to_int(pid)}) != nullptr;
  };
  return (!memory.holders.empty() && is_rank(memory.holders.front())) ||
         std::ranges::any_of(run.events, [&](const Event* other) {
           return memory.holders.size() > 1 && other->kind == event.kind && other->subject.rank != event.subject.rank &&
                  other->subject.node == event.subject.node &&
                  other->get(Capture::device_index) == event.get(Capture::device_index);
         });
}

void explain(const Run& run, const Event& event, const Memory& memory, Lead& lead) {
  const auto wanted = format_bytes(memory.wanted);
  if (memory.held_by_others() && ranks_share_gpu(run, event, memory)) {
    lead.cause = CauseId::launch_misconfigured;
    lead.confidence = Confidence::medium;
    lead.details.push_back(fmt::format("Several ranks use GPU {}, and the others hold {} of it.",
                                       event.get(Capture::device_index), format_bytes(memory.foreign)));
  } else if (memory.held_by_others()) {
    lead.tags.insert(Tag::other_process);
    if (!memory.holders.empty()) lead.values.emplace_back(Capture::holder, memory.holders.front());
    lead.details.push_back(fmt::format("Other processes hold {} of the GPU's {}. Without them, the {} would fit.",
                                       format_bytes(memory.foreign), format_bytes(memory.total), wanted));
  } else if (memory.unused + memory.free >= memory.wanted &&
             memory.unused >= kFragmentedShare * (memory.allocated + memory.unused)) {
    lead.tags.insert(Tag::fragmented);
    lead.details.push_back(fmt::format(
        "Its memory is fragmented: {} is reserved but unused and {} is free, yet {} in one piece could not be had.",
        format_bytes(memory.unused), format_bytes(memory.free), wanted));
  } else {
    lead.details.push_back(
        fmt::format("It needs more than the GPU has: its tensors hold {} of {}, and it asked for {} more.",
                    format_bytes(memory.allocated), format_bytes(memory.total), wanted));
  }
  lead.figures = {{"requested_bytes", memory.wanted},
                  {"total_bytes", memory.total},
                  {"free_bytes", memory.free},
                  {"reserved_unused_bytes", memory.unused},
                  {"other_processes_bytes", memory.foreign}};
}

}  // namespace

void gpu_memory(const Scene& scene, Leads& leads) {
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Run& run = scene.runs[index];
    for (const Event* event : run.events) {
      if (event->kind != Kind::gpu_oom || run.outlived.contains(event)) continue;
      const auto memory = memory_of(*event);
      if (!memory) continue;
      // The same cause as the signature's own lead, which this adds to.
      Lead& lead = leads.emplace_back(lead_of(scene, scene.meaning(*event).cause, *event));
      lead.run = index;
      lead.evidence.push_back(proof_of(scene, *event));
      explain(run, *event, *memory, lead);
      break;
    }
  }
}

}  // namespace gpuwhy
