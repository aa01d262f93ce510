#include "recover/choice.h"

#include <fmt/core.h>

namespace gpuwhy {

Subject choose_gpu(const std::vector<Subject>& gpus, const Subject& asked, const std::string& where) {
  Subject chosen;
  Names nodes;
  Names known;
  for (const Subject& gpu : gpus) {
    if (may_share_node(gpu, asked))
      add_once(known, fmt::format("{}{}{}", gpu.gpu && !gpu.pci.empty() ? fmt::format("{} at ", *gpu.gpu) : "",
                                  gpu.pci.empty() ? gpu_name(gpu).substr(4) : gpu.pci,
                                  where == "this node" || gpu.node.empty() ? "" : " on " + gpu.node));
    const bool by_start = !asked.uuid.empty() && gpu.uuid.starts_with(asked.uuid) && may_share_node(gpu, asked);
    if (!is_same_gpu(gpu, asked) && !by_start) continue;
    if (by_start && !chosen.uuid.empty() && chosen.uuid != gpu.uuid)
      throw std::runtime_error("more than one UUID starts with " + asked.uuid);
    chosen.fill_from(gpu);
    if (!gpu.node.empty()) add_once(nodes, gpu.node);
  }
  if (nodes.size() > 1)
    throw std::runtime_error(fmt::format("{} is on {}: say which with --node", gpu_name(asked), list_of(nodes)));
  if (!chosen.names_gpu())
    throw std::runtime_error(fmt::format("{} has no {}{}{}", where, gpu_name(asked),
                                         asked.node.empty() || where == "this node" ? "" : " on " + asked.node,
                                         known.empty() ? ", and no other GPU" : "; it has " + list_of(known, 16)));
  chosen.fill_from({.node = asked.node});
  return chosen;
}

Subject choose_gpu(const Situation& situation, const Subject& asked) {
  std::vector<Subject> gpus;
  gpus.reserve(situation.gpus.size());
  for (const Record& card : situation.gpus) gpus.push_back(situation.subject(card));
  return choose_gpu(gpus, asked, "this node");
}

Situation situation_in(RecoveryNeeds found, const Subject& gpu, const Catalog& catalog) {
  constexpr int kAnyLater = 9;
  Situation situation{.node = gpu.node, .queue = {found.scheduler}};
  std::ranges::copy_if(found.troubles, std::back_inserter(situation.troubles),
                       [&](const Trouble& trouble) { return may_share_node(trouble.finding.subject, gpu); });
  const auto has_cause = [](const Trouble& trouble) {
    return trouble.finding.cause == CauseId::fabric_manager_down && !trouble.over;
  };
  if (std::ranges::any_of(situation.troubles, has_cause)) situation.fabric_manager = false;
  Record own = Record{"gpu"}.set("index", gpu.gpu).set("pci", gpu.pci).set("uuid", gpu.uuid);
  for (const Gpu& known : found.gpus) {
    const Subject& it = known.subject;
    if (is_same_gpu(it, gpu)) own.set("model", known.model);
    if (may_share_node(it, gpu) && !is_same_gpu(it, gpu) && !it.pci.empty())
      situation.gpus.push_back(
          Record{"gpu"}.set("index", it.gpu).set("pci", it.pci).set("uuid", it.uuid).set("model", known.model));
  }
  const auto& boards = catalog.recovery.boards;
  const auto board =
      std::ranges::find_if(boards, [&](const Board& it) { return it.pattern.found_in(own.text("model")); });
  situation.gpus.insert(situation.gpus.begin(),
                        own.set("architecture", board == boards.end() ? kAnyLater : board->architecture));
  // Files do not give the links, so on such a board all its GPUs are taken to be joined.
  situation.switched = board != boards.end() && (board->switched || board->architecture < 7);
  situation.notes.emplace_back(
      "This plan is from files. On the node, gpuwhy recover also finds the jobs, what holds the GPU, and its NVLink "
      "peers.");
  if (found.numbered)
    situation.notes.push_back("The files give no index, so it is taken from the order of nvidia-smi -q. Check that " +
                              gpu.pci + " is the GPU that you mean.");
  if (!found.has_kernel_log)
    situation.notes.emplace_back(
        "There is no kernel log among them, so an Xid would be missed: sudo dmesg -T > dmesg.log");
  for (const auto& file : found.unread) situation.notes.push_back("Not read: " + file);
  return situation;
}

}  // namespace gpuwhy
