#include "diagnose/verdict/inventory.h"

namespace gpuwhy {

std::vector<Gpu> gpus_of(const Scene& scene) {
  std::map<std::pair<std::string, std::string>, Gpu> by_place;
  const auto note = [&](const Subject& seen, const std::string& model) {
    if (!seen.names_gpu()) return;
    Gpu& gpu = by_place[{seen.node, gpu_key(seen)}];
    gpu.subject.fill_from({.node = seen.node, .pci = seen.pci, .uuid = seen.uuid, .gpu = seen.gpu});
    if (!model.empty() && (gpu.model.empty() || gpu.model.ends_with("..."))) gpu.model = model;
  };
  for (const GpuState& state : scene.evidence.gpus) note(state.subject, state.model);
  for (const Event* listed : scene.events(Kind::pci_gpu)) note(listed->subject, "");
  for (const Event* listed : scene.events(Kind::seen_bus_gpu)) note(listed->subject, "");
  for (const Event* xid : scene.events(Kind::xid)) note(xid->subject, "");
  std::vector<Gpu> gpus;
  gpus.reserve(by_place.size());
  for (auto& entry : by_place) gpus.push_back(std::move(entry.second));
  return gpus;
}

void add_inventory(const Scene& scene, Report& report) {
  report.gpus = gpus_of(scene);
  const Subject& blamed = report.verdict.subject;
  for (const Gpu& gpu : report.gpus) {
    if (gpu.subject.node == blamed.node && gpu_key(gpu.subject) == gpu_key(blamed)) report.verdict.model = gpu.model;
  }
  std::ranges::copy_if(scene.evidence.processes, std::back_inserter(report.processes), &Process::traced);
  std::map<std::tuple<std::string, std::string, int>, std::int64_t> xids;
  for (const Event* xid : scene.events(Kind::xid))
    xids[{xid->subject.node, xid->subject.pci, to_int(xid->get(Capture::xid_number)).value_or(0)}] += xid->count;
  for (const auto& [key, count] : xids)
    report.xids.push_back({std::get<2>(key), count, std::get<0>(key), std::get<1>(key)});
}

}  // namespace gpuwhy
