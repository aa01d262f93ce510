#include "diagnose/join/join.h"

namespace gpuwhy {
namespace {

/// A value that goes with a key only as long as no other does.
template <class Key, class Value>
class OnlyOne {
 public:
  void learn(const Key& key, const Value& value) {
    const auto entry = values_.emplace(key, value).first;
    if (entry->second != value) entry->second.reset();
  }
  [[nodiscard]] std::optional<Value> find(const Key& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::nullopt : found->second;
  }

 private:
  std::map<Key, std::optional<Value>> values_;
};

std::optional<int> task_of(const Event& event) { return event.task ? event.task : to_int(event.get(Capture::task)); }

}  // namespace

void place_ranks(Run& run, std::span<const Placement* const> placements, std::span<Event* const> events) {
  OnlyOne<std::pair<std::string, int>, int> rank_by_process;
  OnlyOne<int, int> rank_by_pid;
  OnlyOne<int, int> rank_by_task;
  OnlyOne<int, std::string> node_by_task;
  OnlyOne<std::uint32_t, int> rank_by_input;
  OnlyOne<std::uint32_t, std::string> node_by_input;
  const auto learn = [&](const Observation& seen, std::optional<int> task) {
    const Subject& who = seen.subject;
    if (task && !who.node.empty()) node_by_task.learn(*task, who.node);
    if (!who.rank) return;
    run.ranks[*who.rank].fill_from(
        {.node = who.node, .pci = who.pci, .uuid = who.uuid, .gpu = who.gpu, .rank = who.rank, .pid = who.pid});
    if (task) rank_by_task.learn(*task, *who.rank);
    if (who.pid) rank_by_process.learn({who.node, *who.pid}, *who.rank);
    if (who.pid) rank_by_pid.learn(*who.pid, *who.rank);
  };
  for (const Placement* placement : placements) run.world_size = std::max(run.world_size, placement->world_size);
  for (const Placement* placement : placements) {
    if (placement->world_size < run.world_size) continue;
    learn(*placement, placement->task);
    // A file is one rank's only where other files hold the others.
    const bool shared = placements.front()->source.input == placements.back()->source.input;
    rank_by_input.learn(placement->source.input, shared ? -1 : placement->subject.rank.value_or(-1));
    node_by_input.learn(placement->source.input, shared ? "" : placement->subject.node);
  }
  // torchrun lists the rank that exited first last. An exception that names no rank is taken to be that one's.
  std::map<std::uint32_t, const Event*> first_exit;
  OnlyOne<std::uint32_t, const Event*> only_exit;  // Of srun's tasks.
  for (const Event* event : events) {
    learn(*event, event->task);
    if (event->get(Capture::status) == "1" && to_int(event->get(Capture::task)))
      only_exit.learn(event->source.input, event);
    if (event->kind == Kind::torchrun_exit && event->get(Capture::status) == "1")
      first_exit[event->source.input] = event;
  }

  for (Event* event : events) {
    Subject& who = event->subject;
    const auto task = task_of(*event);
    if (const auto named = expand_hosts(event->get(Capture::nodes)); !named.empty() && !event->context)
      who.node = named.front();
    if (!who.rank && who.pid)
      who.rank = who.node.empty() ? rank_by_pid.find(*who.pid) : rank_by_process.find({who.node, *who.pid});
    if (!who.rank && task && !who.pid) who.rank = rank_by_task.find(*task);
    if (const auto own = rank_by_input.find(event->source.input); !who.rank && own >= 0) who.rank = own;
    const auto exit = first_exit.find(event->source.input);
    if (!who.rank && !who.pid && exit != first_exit.end() && !event->get(Capture::raised).empty() &&
        may_share_node(who, exit->second->subject)) {
      who.rank = exit->second->subject.rank;
    }
    if (const auto only = only_exit.find(event->source.input);
        only && !who.rank && !task && !who.pid && who.node.empty() && !event->get(Capture::raised).empty()) {
      if (const auto named = expand_hosts((*only)->get(Capture::nodes)); named.size() == 1) who.node = named.front();
      who.rank = rank_by_task.find(task_of(**only).value_or(-1));
    }
    if (const auto rank = who.rank ? run.ranks.find(*who.rank) : run.ranks.end();
        rank != run.ranks.end() && may_share_node(who, rank->second)) {
      who.fill_from(rank->second);
    }
    if (who.node.empty() && task) who.node = node_by_task.find(*task).value_or("");
    if (who.node.empty()) who.node = node_by_input.find(event->source.input).value_or("");
  }
}

}  // namespace gpuwhy
