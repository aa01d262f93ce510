// Faults of applications or of the driver that began when the driver changed, after a quiet time on the old one.
#include <fmt/core.h>

#include "diagnose/leads/bursts.h"

namespace gpuwhy {
namespace {

constexpr double kQuietBefore = kDay;
constexpr double kSoonAfter = 7 * kDay;
constexpr std::size_t kMostNodesQuoted = 3;

struct Change {
  const Event* old_load = nullptr;
  const Event* new_load = nullptr;
  std::vector<const Event*> faults;
};

/// The latest change of version in a node's loads, which are in order.
Change last_change(const std::vector<const Event*>& loads) {
  Change change{nullptr, loads.back()};
  for (auto load = loads.rbegin(); load != loads.rend(); ++load) {
    const auto version = (*load)->get(Capture::version);
    if (change.old_load == nullptr && version == change.new_load->get(Capture::version)) {
      change.new_load = *load;
    } else if (change.old_load == nullptr || version == change.old_load->get(Capture::version)) {
      change.old_load = *load;
    }
  }
  return change;
}

bool may_be_the_drivers(const Scene& scene, const Event& xid) {
  const Signature& meaning = scene.meaning(xid);
  return has(meaning.tags, Tag::app_fault) ||
         (meaning.role >= Role::symptom && scene.catalog.cause(meaning.cause).layer == "driver");
}

ByName<Change> changes_by_node(const Scene& scene) {
  ByName<std::vector<const Event*>> loads;
  for (const Event* load : scene.events(Kind::driver_load)) loads[node_key(*load)].push_back(load);
  ByName<Change> changes;
  for (auto& [node, list] : loads) {
    std::ranges::stable_sort(list, {}, [](const Event* load) { return load->when.exact().value_or(0); });
    const Change change = last_change(list);
    if (change.old_load != nullptr &&
        gap(moment_of(scene, *change.old_load), moment_of(scene, *change.new_load)) > kQuietBefore)
      changes[node] = change;
  }
  for (const Event* xid : scene.events(Kind::xid)) {
    const auto change = changes.find(node_key(*xid));
    if (change == changes.end() || !may_be_the_drivers(scene, *xid)) continue;
    const auto since = gap(moment_of(scene, *change->second.new_load), moment_of(scene, *xid));
    if (since >= 0) {
      change->second.faults.push_back(xid);
    } else if (since > -kSoonAfter) {
      changes.erase(change);
    }
  }
  std::erase_if(changes, [&](const auto& entry) {
    const Change& change = entry.second;
    return change.faults.empty() ||
           gap(moment_of(scene, *change.new_load), moment_of(scene, *change.faults.front())) > kSoonAfter;
  });
  return changes;
}

}  // namespace

void driver_regression(const Scene& scene, Leads& leads) {
  const auto changes = changes_by_node(scene);
  std::map<std::string_view, std::pair<std::set<std::string>, std::set<std::string>>>
      spread;  // GPUs and programs, by version.
  for (const auto& [node, change] : changes) {
    auto& [gpus, programs] = spread[change.new_load->get(Capture::version)];
    for (const Event* fault : change.faults) {
      gpus.insert(node + fault->subject.pci);
      if (!fault->subject.program.empty() && !scene.meaning(*fault).witness) programs.insert(fault->subject.program);
    }
  }
  std::size_t quoted = 0;
  for (const auto& [node, change] : changes) {
    const auto version = change.new_load->get(Capture::version);
    const auto& [gpus, programs] = spread[version];
    if (gpus.size() < 2 && programs.size() < 2) continue;
    Lead& lead = leads.emplace_back(lead_of(scene, CauseId::driver_regression, *change.faults.front()));
    lead.subject = {.node = lead.subject.node, .program = std::string("driver ").append(version)};
    lead.last = moment_of(scene, *change.faults.back(), true);
    lead.confidence = changes.size() > 1 ? Confidence::high : Confidence::medium;
    lead.values = {{Capture::old, std::string(change.old_load->get(Capture::version))},
                   {Capture::new_, std::string(version)}};
    lead.details.push_back(fmt::format("{} began to fault after the change, and none in the week before it.",
                                       counted(std::ssize(gpus), "GPU")));
    if (quoted++ == 0)
      lead.evidence.push_back(proof_of(scene, *change.old_load, "The old driver ran with no such fault."));
    if (quoted <= kMostNodesQuoted)
      lead.evidence.push_back(proof_of(scene, *change.new_load, "The new driver is loaded."));
    lead.evidence.push_back(proof_of(scene, *change.faults.front()));
  }
}

}  // namespace gpuwhy
