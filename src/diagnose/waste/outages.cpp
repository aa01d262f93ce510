#include "diagnose/waste/outages.h"

#include <fmt/core.h>

namespace gpuwhy {

Outages::Outages(const Scene& scene, Span window, std::optional<double> latest, std::vector<std::string>& notes)
    : scene_(scene) {
  std::vector<const Outage*> all;
  all.reserve(scene.evidence.outages.size());
  for (const Outage& outage : scene.evidence.outages) all.push_back(&outage);
  std::ranges::stable_sort(all, {}, [](const Outage* outage) { return outage->when.earliest->seconds; });
  ByName<double> out_until;
  for (const Outage* outage : all) {
    const std::string& node = outage->subject.node;
    const double start = outage->when.earliest->seconds;
    const double end = outage->when.latest ? outage->when.latest->seconds : latest.value_or(start);
    if (!outage->when.latest && end <= start && start < window.to)
      add_once(notes, std::string("A node is still drained, and the input does not say until when: give --until."));
    const Span span = Span{std::max(start, out_until[node]), end}.within(window);
    if (span.hours() == 0) continue;
    out_until[node] = span.to;
    parts_.emplace(node, Part{span, outage});
  }
}

bool Outages::covers(const std::string& node, double time) const {
  const auto [first, last] = parts_.equal_range(node);
  return std::any_of(first, last,
                     [&](const auto& part) { return part.second.span.from <= time && time <= part.second.span.to; });
}

void Outages::hold(const std::string& node, Span span, double gpus) {
  for (auto [at, end] = parts_.equal_range(node); at != end; ++at)
    at->second.held_hours += gpus * span.within(at->second.span).hours();
}

void Outages::add_to(Ledger& ledger, std::vector<std::string>& notes) const {
  std::set<std::string> uncounted;
  for (const auto& [node, part] : parts_) {
    if (!scene_.question.job.empty() || !scene_.asks_about(part.outage->subject)) continue;
    double gpus = 0;
    std::string model;
    if (const auto seen = scene_.telemetry.by_place.find(node); seen != scene_.telemetry.by_place.end()) {
      for (const Device* gpu : seen->second) gpus += scene_.asks_about(gpu->subject) ? gpu->share : 0;
      model = seen->second.front()->model;
    }
    if (scene_.question.gpu.empty()) gpus = std::max<double>(gpus, part.outage->gpus.value_or(0));
    if (gpus == 0) uncounted.insert(node);
    const double hours = gpus * part.span.hours() - part.held_hours;
    if (hours <= 0) continue;
    ledger.accounts[{.node = node, .model = model}].lost[{CauseName(kNodeDrained), LossKind::downtime}] += hours;
    ledger.widen(part.span);
  }
  if (uncounted.empty()) return;
  notes.push_back(fmt::format(
      "The hours drained of {} are not counted, as nothing gives the number of GPUs: add scontrol show node.",
      list_of({uncounted.begin(), uncounted.end()})));
}

}  // namespace gpuwhy
