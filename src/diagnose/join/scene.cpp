#include "diagnose/join/scene.h"

namespace gpuwhy {

const Event* Run::find(const KindName& kind) const {
  const auto found = std::ranges::find(events, kind, &Event::kind);
  return found == events.end() ? nullptr : *found;
}

const Subject* Run::rank_of(const Subject& subject) const {
  const Subject* on_gpu = nullptr;
  int on_gpu_count = 0;
  for (const auto& entry : ranks) {
    const Subject& rank = entry.second;
    if (!may_share_gpu(rank, subject)) continue;
    if (subject.pid && rank.pid == subject.pid) return &rank;
    if (subject.pci.empty() || rank.pci != subject.pci) continue;
    on_gpu = &rank;
    ++on_gpu_count;
  }
  return on_gpu_count == 1 ? on_gpu : nullptr;
}

std::optional<double> Run::setting(const KindName& kind) const {
  const Event* printed = find(kind);
  return printed != nullptr ? leading_number(printed->get(Capture::value)) : std::nullopt;
}

std::optional<double> Run::last_seen() const {
  std::optional<double> last;
  const auto note = [&](const std::optional<Stamp>& stamp) {
    if (stamp) last = std::max(last.value_or(0), stamp->seconds);
  };
  for (const Event* event : events) note(event->last.earliest);
  for (const JobRecord* record : records) note(record->when.latest);
  for (const Seat& seat : seats) {
    if (is_dated(seat.to)) note(Stamp{seat.to});
  }
  return last;
}

std::span<const Event* const> Scene::events(const KindName& kind) const {
  const auto found = by_kind.find(kind);
  if (found == by_kind.end()) return {};
  return found->second;
}

bool Scene::asks_about(const Subject& subject) const {
  const bool on_node = question.node.empty() || subject.node.empty() || subject.node == question.node;
  return on_node && (question.gpu.empty() || !subject.names_gpu() || is_named(subject, question.gpu));
}

bool Scene::asks_about(const Run& run) const {
  // Pods are asked for by the start of their names, or by one of them.
  const bool by_name = run.of_pods && (run.job.starts_with(question.job) || question.job.starts_with(run.job + '-'));
  return question.job.empty() || run.job == question.job || by_name;
}

bool Scene::has_format(std::string_view format) const {
  return std::ranges::any_of(evidence.inputs, [&](const Input& input) { return has(input.formats, format); });
}

}  // namespace gpuwhy
