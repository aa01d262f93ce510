// A PCIe link that has lost lanes under load, against its own past or its siblings. An idle GPU narrows its link.
#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

Points width_under_load(const Device& gpu) {
  constexpr double kWorking = 50;
  Points widths;
  for (const Point& width : gpu.curves[Field::link_width]) {
    if (width.value > 0 && value_near(gpu.curves[Field::utilisation], width.time, gpu.step) >= kWorking)
      widths.push_back(width);
  }
  return widths;
}

}  // namespace

void link_width(const Scene& scene, Inquiry& inquiry) {
  for (const auto& [place, gpus] : scene.telemetry.by_place) {
    ByName<std::vector<double>> by_model;
    for (const Device* gpu : gpus) {
      if (!inquiry.has_or_needs(scene.catalog.check(CheckId::pcie_link), &gpu->curves, gpu->subject.node)) continue;
      if (const Points widths = width_under_load(*gpu); !widths.empty())
        by_model[gpu->model].push_back(quantile(widths, 0.9));
    }
    for (const Device* gpu : gpus) {
      const Points widths = width_under_load(*gpu);
      if (widths.size() < kFewestSamples) continue;
      // Of two cards, one is often in a narrower slot.
      const auto& siblings = by_model[gpu->model];
      const double usual = std::max(quantile(widths, 0.97), siblings.size() > 2 ? median(siblings) : 0);
      const auto narrow = stretches(widths, [&](const Point& width) { return width.value < usual; });
      if (narrow.empty() || narrow.back().to < widths.back().time || narrow.back().samples < kFewestSamples / 2)
        continue;
      Lead& lead =
          inquiry.leads.emplace_back(lead_on(scene, CauseId::pcie_fault, *gpu, narrow.back().from, narrow.back().to));
      lead.confidence = narrow.back().from > widths.front().time ? Confidence::high : Confidence::medium;
      lead.evidence.push_back(proof_of(
          scene, *gpu->curves.find(Field::link_width), widths,
          fmt::format("Under load the link has {:.0f} lanes, against a usual {:.0f}.", widths.back().value, usual)));
    }
  }
}

}  // namespace gpuwhy
