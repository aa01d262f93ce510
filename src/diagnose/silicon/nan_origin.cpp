// Where NaN begins, over several runs: on one GPU at any step, or at one step on any GPU.
#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

struct FirstNan {
  std::size_t run = 0;
  const Event* event = nullptr;
  std::string gpu;
  std::optional<double> step;
};

/// Once gradients are shared every rank has NaN, so only a rank's check of its own values, alone, shows the origin.
std::optional<FirstNan> origin_in(const Scene& scene, std::size_t index) {
  const Run& run = scene.runs[index];
  FirstNan origin{index};
  for (const Event* event : run.events) {
    if (event->get(Capture::here).empty() || run.outlived.contains(event)) continue;
    if (origin.event != nullptr && origin.event->subject.rank != event->subject.rank) return std::nullopt;
    if (origin.event == nullptr) origin.event = event;
  }
  if (origin.event == nullptr || origin.event->subject.node.empty()) return std::nullopt;
  const Subject& who = origin.event->subject;
  const std::string gpu = who.pci.empty() ? std::string(origin.event->get(Capture::local_gpu)) : who.pci;
  if (gpu.empty()) return std::nullopt;
  origin.gpu = "GPU " + gpu + " on " + who.node;
  const Pace& pace = run.pace;
  if (pace.log != nullptr && !pace.log->field(Field::step).empty())
    origin.step = pace.log->field(Field::step).back().value;
  return origin;
}

Proof proof_from(const Scene& scene, const FirstNan& origin) {
  const std::string& job = scene.runs[origin.run].job;
  return proof_of(scene, *origin.event,
                  fmt::format("{} met NaN first on {}, as rank {}{}.", job.empty() ? "A run" : "Job " + job, origin.gpu,
                              origin.event->subject.rank.value_or(0),
                              origin.step ? fmt::format(", after step {:.0f}", *origin.step) : ""));
}

template <class Key>
std::size_t distinct(const std::vector<FirstNan>& origins, Key key) {
  std::set<decltype(key(origins.front()))> keys;
  for (const FirstNan& origin : origins) keys.insert(key(origin));
  return keys.size();
}

}  // namespace

void nan_origin(const Scene& scene, Inquiry& inquiry) {
  std::vector<FirstNan> all;
  ByName<std::vector<FirstNan>> by_gpu;
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    if (const auto origin = origin_in(scene, index)) by_gpu[origin->gpu].push_back(all.emplace_back(*origin));
  }
  if (all.size() < 2) return;
  const auto step_of = [](const FirstNan& origin) { return origin.step; };
  for (const auto& [gpu, origins] : by_gpu) {
    // The same data on the same rank fails at the same step, whatever the GPU.
    if (origins.size() < 2 || 3 * origins.size() < 2 * all.size() || distinct(origins, step_of) < 2) continue;
    const bool moved = distinct(origins, [](const FirstNan& origin) { return origin.event->subject.rank; }) > 1;
    const Event& first = *origins.front().event;
    Lead& lead = inquiry.leads.emplace_back(lead_of(scene, CauseId::silent_corruption, first));
    lead.subject = {.node = first.subject.node, .pci = first.subject.pci, .uuid = first.subject.uuid};
    lead.first = lead.last = {};
    lead.tags.insert(Tag::outputs_suspect);
    lead.confidence = moved && origins.size() > 2 ? Confidence::high : Confidence::medium;
    lead.hits = origins.back().run;
    for (const FirstNan& origin : origins) lead.evidence.push_back(proof_from(scene, origin));
    lead.details.push_back(
        fmt::format("NaN began on this GPU in {} of {} runs, at different steps.", origins.size(), all.size()));
    if (!moved && origins.size() == 2) lead.set_aside("Twice on one rank may be chance, or that rank's data.");
    return;
  }
  inquiry.refuted[CauseId::silent_corruption] =
      by_gpu.size() > 1 ? fmt::format("NaN began on {} different GPUs in {} runs", by_gpu.size(), all.size())
                        : fmt::format("NaN began at the same step in {} runs", all.size());
  if (distinct(all, step_of) > 1 || !all.front().step) return;
  Lead& lead = inquiry.leads.emplace_back(lead_of(scene, CauseId::nan_loss, *all.back().event));
  lead.run = all.back().run;
  lead.tags.insert(Tag::follows_step);
  lead.details.push_back(fmt::format("All {} runs meet it after step {:.0f}, so it follows the data or the optimiser.",
                                     all.size(), *all.front().step));
  for (const FirstNan& origin : all) lead.evidence.push_back(proof_from(scene, origin));
}

}  // namespace gpuwhy
