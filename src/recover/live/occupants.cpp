#include "recover/live/occupants.h"

#include <fmt/core.h>

#include "host/cuda/self_test.h"
#include "host/nvml/worker.h"

namespace gpuwhy {
namespace {

/// The GPUs that it is listed on or has open. A device of no known GPU may be any whose minor number is unknown.
Names gpus_of(const Record& process, const Records& gpus) {
  Names found;
  if (!process.text("pci").empty()) found.push_back(process.text("pci"));
  for (const auto device : words(lookup(process.fields, "devices"))) {
    const auto minor = to_int(device.substr(std::string_view("nvidia").size()));
    const bool known = std::ranges::any_of(gpus, [&](const Record& card) { return card.whole("minor") == minor; });
    for (const Record& card : minor ? gpus : Records()) {
      if (card.whole("minor") == (known ? minor : std::nullopt)) add_once(found, card.text("pci"));
    }
  }
  return found;
}

/// Anyone can name a process or a pod, so a name only ever chooses words, or a label of the Operator's own.
const HolderKind* kind_of(const Record& process, const Catalog& catalog) {
  const Workload work = workload_in(process);
  const std::string unit = process.text("unit");
  const auto& kinds = catalog.recovery.holders;
  const auto found = std::ranges::find_if(kinds, [&](const HolderKind& kind) {
    const auto is_unit = [&](const std::string& name) { return unit == name + ".service"; };
    const auto is_pod = [&](const std::string& part) { return contains(work.pod, part); };
    return std::ranges::any_of(kind.units, is_unit) || std::ranges::any_of(kind.pods, is_pod) ||
           has(kind.processes, process.text("name"));
  });
  return found == kinds.end() || !work.job.empty() ? nullptr : &*found;
}

Occupant occupant_of(const Record& process, const Census& census, const Catalog& catalog,
                     const RecoveryConfig& config) {
  const Workload work = workload_in(process);
  const std::string name = process.text("name");
  const std::string unit = process.text("unit");
  const bool computes = !process.text("pci").empty();
  Occupant found{Occupant::Kind::work,
                 fmt::format("{} (pid {}{})", name.empty() ? "a process" : name, process.text("pid"),
                             work.name().empty() ? "" : ", " + work.name()),
                 gpus_of(process, census.gpus),
                 {},
                 "",
                 {},
                 work};
  found.computes = computes;
  if (process.text("state") == "Z" || (name.empty() && census.sees_all) ||
      (name == cuda::kWorkerName && process.text("state") == "D")) {
    found.kind = Occupant::Kind::zombie;
    return found;
  }
  if (work.job.empty() && work.pod.empty() && unit.empty() && !name.empty()) found.pid = process.whole("pid");
  const HolderKind* kind = kind_of(process, catalog);
  const std::string label = kind != nullptr && !kind->label.empty() ? std::string(kOperatorLabel) + kind->label : "";
  const auto is_its = [&](const std::string& known) { return unit == known + ".service"; };
  if (name == nvml::kWorkerName && !computes) return {Occupant::Kind::service, Hold().name(), found.gpus, Hold()};
  if (!work.pod.empty() && census.labels.contains(label)) {
    if (const auto& value = census.labels.at(label); value == "true" || value == "paused-for-gpu-reset")
      found.hold = {Hold::Kind::label, label};
  } else if (!unit.empty() && (has(config.may_stop, unit) || (kind == nullptr && !computes) ||
                               (kind != nullptr && std::ranges::any_of(kind->units, is_its)))) {
    found.hold = {computes ? Hold::Kind::server : Hold::Kind::unit, unit};
  }
  // What computes is somebody's work, whatever it calls itself, unless it can be stopped as a service.
  if (!found.hold && (computes || (kind == nullptr && !has(census.pods_of_node, work.pod)))) return found;
  found.kind = kind != nullptr && kind->stays ? Occupant::Kind::bystander : Occupant::Kind::service;
  found.permit = kind != nullptr ? kind->name : unit;
  if (found.hold) found.name = found.hold->name();
  if (kind != nullptr && kind->with_persistence) {
    for (const Record& card : census.gpus) {
      if (card.flag(Field::persistence)) std::erase(found.gpus, card.text("pci"));
    }
  }
  return found;
}

}  // namespace

std::vector<Occupant> occupants_in(const Census& census, const Catalog& catalog, const RecoveryConfig& config) {
  std::vector<Occupant> all;
  if (census.agent_holds) all.push_back({Occupant::Kind::service, Hold().name(), {}, Hold()});
  for (const Record& process : census.processes) {
    if (Occupant found = occupant_of(process, census, catalog, config); !found.gpus.empty())
      all.push_back(std::move(found));
  }
  // Last, so that the GPU is not set up anew for each look until then.
  for (const Record& card : census.gpus) {
    const Hold hold{Hold::Kind::persistence, card.text("uuid")};
    if (card.flag(Field::persistence))
      all.push_back({Occupant::Kind::service,
                     "persistence mode of GPU " + card.text("index"),
                     {card.text("pci")},
                     hold,
                     "persistence-mode"});
  }
  return all;
}

}  // namespace gpuwhy
