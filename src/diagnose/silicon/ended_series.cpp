// A GPU whose series end while those of its node go on. Where all of a node's end, it may be only the exporter.
#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

constexpr double kMissedScrapes = 3;

bool ended_before(const Device& gpu, double time) {
  return time - gpu.last >= std::max(kMissedScrapes * gpu.step, kMinute) - 1;
}

Proof end_of(const Scene& scene, const Device& gpu, std::string means) {
  const Curve* load = gpu.curves.find(Field::utilisation);
  const Curve& curve = load != nullptr ? *load : gpu.curves.by_field.begin()->second;
  Proof proof = proof_of(scene, curve, curve.points, std::move(means));
  if (is_dated(gpu.last)) proof.time = gpu.last;
  return proof;
}

void judge_gpu(const Scene& scene, const Device& gpu, const std::vector<Device*>& node, double end, Leads& leads) {
  // A MIG instance ends when the GPU is cut anew, and a card that was replaced has a successor.
  const bool replaced = std::ranges::any_of(node, [&](const Device* other) {
    return other->last > gpu.last && other->subject.gpu == gpu.subject.gpu && other->subject.pci == gpu.subject.pci &&
           (gpu.subject.gpu || !gpu.subject.pci.empty());
  });
  if (!gpu.instance.empty() || replaced) return;
  Lead& lead = leads.emplace_back(lead_on(scene, CauseId::gpu_off_bus, gpu, gpu.last, gpu.last + gpu.step));
  lead.strength = Role::symptom;
  lead.confidence = Confidence::medium;
  lead.tags.insert(Tag::unsure);
  lead.evidence.push_back(end_of(scene, gpu,
                                 fmt::format("Its series end, and those of the node's other GPUs go on for {}.",
                                             format_duration(end - gpu.last))));
  // Series that were picked by their job end with it, and then no GPU is seen without a label.
  const auto outlives_in_its_job = [&](const Device* other) {
    const Tenure* tenure = other->tenure_at(gpu.last + kMissedScrapes * gpu.step);
    return tenure != nullptr && tenure->run == lead.hits;
  };
  const bool labelled = lead.hits && scene.runs[*lead.hits].basis == Run::Basis::labels;
  const bool all_labelled = std::ranges::all_of(node, [&](const Device* other) {
    return std::ranges::any_of(other->labels, [&](const Label& label) { return label.to >= other->last; });
  });
  if (labelled && all_labelled && std::ranges::none_of(node, outlives_in_its_job))
    lead.set_aside("Its job's labels end there too, so the query may have left the rest out.");
}

void judge_node(const Scene& scene, const std::vector<Device*>& node, double end, Leads& leads) {
  const Device& gpu = **std::ranges::max_element(node, {}, &Device::last);
  const auto host = scene.telemetry.hosts.find(gpu.subject.node);
  const bool host_seen = host != scene.telemetry.hosts.end() && !host->second.by_field.empty();
  const bool host_lives = host_seen && std::ranges::any_of(host->second.by_field, [&](const auto& entry) {
                            return ended_before(gpu, entry.second.points.back().time);
                          });
  Lead lead = lead_on(scene, host_seen && !host_lives ? CauseId::node_lost : CauseId::inconclusive, gpu, gpu.last,
                      gpu.last + gpu.step);
  const bool job_goes_on = lead.hits && std::ranges::any_of(scene.runs[*lead.hits].seats, [&](const Seat& seat) {
                             return ended_before(gpu, seat.to);
                           });
  if (!job_goes_on && !gpu.labels.empty() && !host_seen) return;
  lead.subject = {.node = gpu.subject.node};
  lead.strength = Role::symptom;
  lead.confidence = Confidence::low;
  lead.evidence.push_back(
      end_of(scene, gpu,
             fmt::format("The series of all GPUs on {} end {} before the others{}.", gpu.place,
                         format_duration(end - gpu.last),
                         host_lives ? ", and the host's go on" : (host_seen ? ", and so do the host's" : ""))));
  // It stays a note unless it explains something, such as a hang.
  lead.play_down("That may be only its exporter.");
  leads.push_back(std::move(lead));
}

}  // namespace

void ended_series(const Scene& scene, Inquiry& inquiry) {
  double end = 0;
  for (const Device& gpu : scene.telemetry.gpus) end = std::max(end, gpu.last);
  for (const auto& [place, node] : scene.telemetry.by_place) {
    const Device& longest = **std::ranges::max_element(node, {}, &Device::last);
    if (place == longest.subject.node && ended_before(longest, end)) judge_node(scene, node, end, inquiry.leads);
    for (const Device* gpu : node) {
      if (ended_before(*gpu, longest.last)) judge_gpu(scene, *gpu, node, longest.last, inquiry.leads);
    }
  }
  if (scene.telemetry.gpus.size() > 1)
    inquiry.refuted[CauseId::gpu_off_bus] = "no GPU's series end before those of its node";
}

}  // namespace gpuwhy
