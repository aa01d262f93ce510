#include "diagnose/join/telemetry.h"

#include "model/text.h"

namespace gpuwhy {

const Curve* Curves::find(const FieldName& field) const {
  const Curve* longest = nullptr;
  for (auto [at, end] = by_field.equal_range(field); at != end; ++at) {
    if (longest == nullptr || at->second.points.size() > longest->points.size()) longest = &at->second;
  }
  return longest;
}

std::vector<const Curve*> Curves::all(const FieldName& field) const {
  std::vector<const Curve*> curves;
  for (auto [at, end] = by_field.equal_range(field); at != end; ++at) curves.push_back(&at->second);
  return curves;
}

Samples Curves::operator[](const FieldName& field) const {
  const Curve* curve = find(field);
  return curve != nullptr ? Samples(curve->points) : Samples();
}

const Tenure* Device::tenure_at(double time) const {
  const auto found =
      std::ranges::find_if(tenures, [&](const Tenure& tenure) { return tenure.from <= time && time <= tenure.to; });
  return found == tenures.end() ? nullptr : &*found;
}

std::string Device::name() const { return gpu_on_node(subject, instance.empty() ? "" : ", instance " + instance); }

std::string job_name(const Catalog& catalog, const Subject& subject, const Holder& holder) {
  if (!subject.job.empty()) return subject.job;
  const std::string& pod = holder.pod;
  const auto suffix = catalog.vocabulary.pod_suffix.groups(pod);
  return suffix.empty() || suffix[0].size() == pod.size() ? pod : pod.substr(0, pod.size() - suffix[0].size());
}

const Device* Telemetry::with(const Subject& gpu, const FieldName& field) const {
  const auto fits = [&](const Device& device) {
    return device.subject.node == gpu.node && gpu_key(device.subject) == gpu_key(gpu) &&
           device.curves.find(field) != nullptr;
  };
  if (gpu.node.empty()) {
    const auto found = std::ranges::find_if(gpus, fits);
    return found == gpus.end() ? nullptr : &*found;
  }
  const auto node = by_place.find(gpu.node);
  if (node == by_place.end()) return nullptr;
  const auto found = std::ranges::find_if(node->second, [&](const Device* device) { return fits(*device); });
  return found == node->second.end() ? nullptr : *found;
}

}  // namespace gpuwhy
