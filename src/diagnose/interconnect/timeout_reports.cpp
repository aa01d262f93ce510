// Ranks that time out are victims. Comparing what each was waiting in shows who disagreed, or who never came.
#include <fmt/core.h>

#include "diagnose/leads/lead.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kFewestWaiting = 3;

/// PyTorch's "Rank" is within a group. It is taken as global where the line has no other.
std::optional<int> rank_of(const Event& event) {
  return event.subject.rank ? event.subject.rank : to_int(event.get(Capture::group_rank));
}

bool in_world_group(const Event& event) {
  return !event.subject.rank || event.subject.rank == to_int(event.get(Capture::group_rank));
}

Lead lead_from(const Scene& scene, std::size_t run, const CauseName& cause, const Event& event) {
  Lead lead = lead_of(scene, cause, event);
  lead.run = run;
  lead.subject = {};
  lead.strength = Role::symptom;
  lead.confidence = Confidence::medium;
  return lead;
}

std::optional<Lead> find_mismatch(const Scene& scene, std::size_t run, const std::vector<const Event*>& waits) {
  std::map<std::string_view, const Event*> first_by_sequence;
  for (const Event* wait : waits) {
    const std::string operation = lower(wait->get(Capture::operation));
    // Sends, receives and all-to-all differ between ranks by design.
    if (operation.empty() || operation == "send" || operation == "recv" || operation == "coalesced" ||
        !in_world_group(*wait))
      continue;
    const Event* first = first_by_sequence.emplace(wait->get(Capture::sequence), wait).first->second;
    const bool same_operation = first->get(Capture::operation) == wait->get(Capture::operation);
    const bool same_size = first->get(Capture::size) == wait->get(Capture::size) || operation.starts_with("alltoall");
    if (rank_of(*first) == rank_of(*wait) || (same_operation && same_size)) continue;
    Lead lead = lead_from(scene, run, CauseId::collective_mismatch, *first);
    for (const Event* side : {first, wait}) {
      const auto size = same_operation ? fmt::format(" of {} elements", side->get(Capture::size)) : "";
      lead.evidence.push_back(proof_of(
          scene, *side,
          fmt::format("Rank {} waits in {}{}.", rank_of(*side).value_or(0), side->get(Capture::operation), size)));
    }
    if (!wait->get(Capture::sequence).empty()) lead.confidence = Confidence::high;
    return lead;
  }
  return std::nullopt;
}

/// A rank that has finished all that it began, and has begun less than those that wait.
std::optional<Lead> find_behind(const Scene& scene, std::size_t index) {
  const Run& run = scene.runs[index];
  std::map<std::string_view, const Event*> furthest;
  const auto count = [](const Event* event, Capture name) { return to_integer(event->get(name)).value_or(0); };
  std::set<std::optional<int>> waiting;
  for (const Event* event : run.events) {
    if (event->kind != Kind::work_counts || count(event, Capture::enqueued) <= count(event, Capture::completed))
      continue;
    const Event*& ahead = furthest[event->get(Capture::group)];
    if (ahead == nullptr || count(event, Capture::enqueued) > count(ahead, Capture::enqueued)) ahead = event;
    waiting.insert(rank_of(*event));
  }
  std::map<int, const Event*> behind;
  for (const Event* event : run.events) {
    const auto ahead = furthest.find(event->get(Capture::group));
    const auto rank = rank_of(*event);
    if (event->kind != Kind::work_counts || ahead == furthest.end() || !rank || waiting.contains(rank)) continue;
    if (count(event, Capture::enqueued) < count(ahead->second, Capture::enqueued)) behind.emplace(*rank, event);
  }
  if (behind.empty() || behind.size() > waiting.size()) return std::nullopt;
  const Event& first = *behind.begin()->second;
  const Event& ahead = *furthest[first.get(Capture::group)];
  Lead lead = lead_from(scene, index, CauseId::straggler, ahead);
  std::vector<int> ranks;
  ranks.reserve(behind.size());
  for (const auto& entry : behind) ranks.push_back(entry.first);
  blame(run, ranks, lead);
  lead.evidence = {
      proof_of(scene, first,
               fmt::format("Rank {} had finished all its collectives, and never began number {}.", ranks.front(),
                           count(&first, Capture::enqueued) + 1)),
      proof_of(scene, ahead, fmt::format("{} began it and waited.", counted(std::ssize(waiting), "rank")))};
  return lead;
}

/// One rank, or one node's, that never reports the timeout which all others do.
std::optional<Lead> find_silent(const Scene& scene, std::size_t index, const std::vector<const Event*>& waits) {
  const Run& run = scene.runs[index];
  std::set<int> waiting;
  for (const Event* wait : waits) {
    if (const auto rank = rank_of(*wait)) waiting.insert(*rank);
  }
  if (waiting.size() < kFewestWaiting) return std::nullopt;
  const int world = std::max(run.world_size, *waiting.rbegin() + 1);
  if (static_cast<std::size_t>(world) > 2 * waiting.size()) return std::nullopt;
  std::vector<int> silent;
  std::set<std::string> nodes;
  for (int rank = 0; rank < world; ++rank) {
    if (waiting.contains(rank)) continue;
    silent.push_back(rank);
    nodes.insert(run.ranks.contains(rank) ? run.ranks.at(rank).node : "");
  }
  const auto waits_there = [&](int rank) {
    return run.ranks.contains(rank) && nodes.contains(run.ranks.at(rank).node);
  };
  const bool one_node = nodes.size() == 1 && !nodes.contains("") && std::ranges::none_of(waiting, waits_there);
  if (silent.size() != 1 && !one_node) return std::nullopt;
  Lead lead = lead_from(scene, index, CauseId::collective_timeout, *waits.front());
  blame(run, silent, lead);
  lead.evidence.push_back(proof_of(scene, *waits.front()));
  lead.details.push_back(
      fmt::format("{} never reports the timeout, so look there first.",
                  silent.size() == 1 ? fmt::format("Rank {}", silent.front()) : "Node " + *nodes.begin()));
  return lead;
}

}  // namespace

void timeout_reports(const Scene& scene, Leads& leads) {
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Run& run = scene.runs[index];
    std::vector<const Event*> waits;
    std::ranges::copy_if(run.events, std::back_inserter(waits),
                         [](const Event* event) { return event->kind == Kind::collective_timeout; });
    const Event* started = run.find(Kind::nccl_init_started);
    if (started != nullptr && !run.failed && run.find(Kind::nccl_init_done) == nullptr &&
        run.find(Kind::progress) == nullptr && run.find(Kind::finish) == nullptr) {
      Lead& lead = leads.emplace_back(lead_from(scene, index, CauseId::inconclusive, *started));
      lead.strength = Role::echo;
      lead.confidence = Confidence::low;
      lead.evidence.push_back(proof_of(scene, *started, "NCCL began to start, and the log never shows it complete."));
    }
    if (waits.empty() || !run.failed) continue;
    auto lead = find_mismatch(scene, index, waits);
    if (!lead) lead = find_behind(scene, index);
    if (!lead) lead = find_silent(scene, index, waits);
    if (!lead) continue;
    // It is as early as the first timeout, whichever line proves it.
    lead->first = moment_of(scene, *waits.front());
    set_onset(waits.front()->get(Capture::waited_ms), *lead);
    leads.push_back(std::move(*lead));
  }
}

}  // namespace gpuwhy
