#include "diagnose/join/join.h"

namespace gpuwhy {
namespace {

/// The longest of the names that stands in the path as a whole word, the later of two as long.
template <class Known>
std::string name_in_path(std::string_view path, Known known) {
  constexpr std::size_t kLongestName = 64;
  std::string_view best;
  for (std::size_t from = 0; from < path.size(); ++from) {
    if (from > 0 && is_alnum(path[from - 1])) continue;
    for (std::size_t size = 2; size <= kLongestName && from + size <= path.size(); ++size) {
      const bool ends_word = from + size == path.size() || !is_alnum(path[from + size]);
      if (ends_word && size >= best.size() && known(path.substr(from, size))) best = path.substr(from, size);
    }
  }
  return std::string(best);
}

void gather_names(Scene& scene) {
  Evidence& evidence = scene.evidence;
  std::set<std::string_view> lists;
  for (const JobRecord& job : evidence.jobs) lists.insert(job.nodes);
  for (const Event& event : evidence.events) {
    lists.insert(event.get(Capture::nodes));
    if (event.kind == Kind::nccl_address && !event.subject.node.empty() && !is_address(event.subject.node)) {
      // Containers on different hosts may have one address, which then names none.
      const auto entry = scene.node_by_address.emplace(event.get(Capture::address), event.subject.node).first;
      if (entry->second != event.subject.node) entry->second.clear();
    }
  }
  for (const auto list : lists) {
    if (scene.nodes.size() > kMostHosts) break;
    for (auto& node : expand_hosts(list)) scene.nodes.insert(std::move(node));
  }
  evidence.for_each_observation([&](Observation& seen) {
    if (!is_address(seen.subject.node)) scene.nodes.insert(seen.subject.node);
  });
  for (const Input& input : evidence.inputs) scene.nodes.insert(input.hosts.begin(), input.hosts.end());
  scene.nodes.erase("");
}

}  // namespace

void name_nodes(Scene& scene) {
  Evidence& evidence = scene.evidence;
  gather_names(scene);
  ByName<std::string> aliases = scene.node_by_address;
  for (const JobRecord& pod : evidence.jobs) {
    if (pod.type != JobRecord::Type::pod || pod.subject.node.empty()) continue;
    aliases[pod.name] = pod.subject.node;
    scene.nodes.erase(pod.name);
  }
  for (const Series& series : evidence.series) {
    const std::string& node = series.subject.node;
    if (node.empty() || node == series.address) continue;
    // An exporter is scraped at an address, or at another name of its host.
    if (!series.address.empty() && (is_address(series.address) || series.field == Field::host_name)) {
      const auto entry = aliases.emplace(series.address, node).first;
      if (entry->second != node) entry->second.clear();
      if (!entry->second.empty()) scene.nodes.erase(series.address);
    }
    if (!series.holder.pod.empty() && aliases.emplace(series.holder.pod, node).second)
      scene.nodes.erase(series.holder.pod);
  }
  const auto real_name = [&](const std::string& name) {
    const auto alias = aliases.find(name);
    return alias == aliases.end() || alias->second.empty() ? name : alias->second;
  };

  for (auto& entry : scene.node_by_address) entry.second = real_name(entry.second);

  std::vector<std::set<std::string>> named_in(evidence.inputs.size());
  evidence.for_each_observation([&](Observation& seen) {
    seen.subject.node = real_name(seen.subject.node);
    if (!seen.subject.node.empty() && named_in[seen.source.input].size() < 2)
      named_in[seen.source.input].insert(seen.subject.node);
  });
  std::vector<std::string> node_of(evidence.inputs.size());
  for (std::size_t i = 0; i < node_of.size(); ++i) {
    Input& input = evidence.inputs[i];
    const auto known = [&](std::string_view name) { return scene.nodes.contains(name) || aliases.contains(name); };
    if (named_in[i].size() < 2) node_of[i] = real_name(name_in_path(input.file, known));
    if (node_of[i].empty() && input.hosts.size() == 1) node_of[i] = input.hosts.front();
    if (node_of[i].empty() && scene.nodes.size() == 1) node_of[i] = *scene.nodes.begin();
    if (input.hosts.empty() && !node_of[i].empty()) input.hosts.push_back(node_of[i]);
  }
  evidence.for_each_observation([&](Observation& seen) {
    if (seen.subject.node.empty()) seen.subject.node = node_of[seen.source.input];
  });
}

}  // namespace gpuwhy
