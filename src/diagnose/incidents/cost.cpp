#include "diagnose/incidents/cost.h"

namespace gpuwhy {
namespace {

/// What a job that failed must do again, and the time that it then held its GPUs for nothing.
double hours_since_checkpoint(const Run& run) {
  const auto end = run.failed ? run.last_seen() : std::nullopt;
  const auto saved = end ? run.pace.saved_until(std::min(run.last_progress.value_or(*end), *end)) : std::nullopt;
  return saved ? run.gpus * (*end - *saved) / kHour : 0;
}

/// Several leads may claim the same hours of a job, as a hot GPU and the straggler that it makes do.
double hours_of(const Scene& scene, const Incident& incident) {
  std::map<std::pair<std::size_t, const Device*>, double> most;
  const auto add = [&](const Lead& lead) {
    for (const Loss& loss : lead.losses) {
      const double gpus = loss.gpu != nullptr ? loss.gpu->share : scene.runs[loss.run].gpus;
      double& hours = most[{loss.run, loss.gpu}];
      hours = std::max(hours, gpus * loss.share * (loss.to - loss.from) / kHour);
    }
  };
  incident.for_each_lead(add);
  if (most.empty() && incident.run) return hours_since_checkpoint(scene.runs[*incident.run]);
  double total = 0;
  for (const auto& [key, hours] : most) {
    if (key.second == nullptr || !most.contains({key.first, nullptr})) total += hours;
  }
  return total;
}

}  // namespace

void add_cost(const Scene& scene, Incident& incident) {
  auto& figures = incident.root.figures;
  if (incident.root.severity == Severity::info) return;
  incident.for_each_lead([&](const Lead& lead) {
    if (const auto factor = lead.figures.find("slowdown"); factor != lead.figures.end()) figures.insert(*factor);
  });
  if (const double hours = hours_of(scene, incident); hours > 0) figures.try_emplace("wasted_gpu_hours", hours);
  const auto hours = figures.find("wasted_gpu_hours");
  const bool seated = incident.run && !scene.runs[*incident.run].seats.empty();
  const auto price = scene.question.prices.of(seated ? scene.runs[*incident.run].seats.front().gpu->model : "");
  if (hours != figures.end() && price) figures["wasted_money"] = hours->second * *price;
}

}  // namespace gpuwhy
