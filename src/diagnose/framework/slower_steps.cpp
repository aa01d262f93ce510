// Steps that take much longer than they did. That is a symptom: another hypothesis must say why.
#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {

void slower_steps(const Scene& scene, Inquiry& inquiry) {
  constexpr double kSlower = 1.3;
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Progress* log = scene.runs[index].pace.log;
    if (log == nullptr) continue;
    const Points times = step_times(*log);
    if (times.size() < 2 * kFewestSamples || scene.runs[index].failed) continue;
    // A batch that grows makes longer steps, and a count that starts again is another phase.
    const Samples steps = log->field(Field::step);
    if (rise(log->field(Field::batch)) > 0 || !std::ranges::is_sorted(steps, {}, &Point::value) || steps.empty())
      continue;
    const double before = median(part_of(times, 0, 0.2));
    const Samples late = part_of(times, 0.8, 1);
    if (before <= 0 || quantile(late, 0.2) < kSlower * before) continue;
    const double factor = median(late) / before;
    const auto slow = stretches(times, [&](const Point& step) { return step.value > before * (1 + factor) / 2; });
    if (slow.empty()) continue;
    const double line = std::ranges::max(slow, {}, &Stretch::samples).from;
    Lead& lead =
        inquiry.leads.emplace_back(lead_in(scene, CauseId::inconclusive, index, time_of(*log, line).value_or(0),
                                           time_of(*log, times.back().time).value_or(0)));
    lead.strength = Role::echo;
    lead.confidence = Confidence::low;
    lead.tags.insert(Tag::slowed);
    lead.figures["slowdown"] = factor;
    const Samples bar = log->field(Field::percent_done);
    const bool ended = ran_to_its_end(scene.runs[index]) || (!bar.empty() && bar.back().value == 100);
    if (ended && scene.question.symptom.empty()) lead.set_aside("It ran to its end.");
    Proof& proof = lead.evidence.emplace_back(
        proof_of(scene, log->source,
                 fmt::format("A step takes {:.3g} s, {:.1f} times the {:.3g} s that it took at first.", median(late),
                             factor, before)));
    proof.metric = "step_seconds";
    proof.course = course_of(times);
  }
}

}  // namespace gpuwhy
