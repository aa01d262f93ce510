#include "diagnose/verdict/no_finding.h"
#include <fmt/core.h>
#include <cmath>
#include "catalog/wording.h"
#include "diagnose/leads/look.h"
#include "diagnose/verdict/advise.h"

namespace gpuwhy {
namespace {

bool knows_gpu(const Scene& scene, const std::string& name) {
  const auto is_it = [&](const Observation& seen) { return is_named(seen.subject, name); };
  const Evidence& evidence = scene.evidence;
  return std::ranges::any_of(evidence.gpus, is_it) || std::ranges::any_of(evidence.events, is_it) ||
         std::ranges::any_of(evidence.placements, is_it);
}

/// A node that was looked at, and whose GPUs could not be.
std::string unseen_node(const Scene& scene) {
  for (const Look& look : looks_in(scene)) {
    const auto read = [](const GpuState* gpu) { return gpu->value(Field::latency).has_value(); };
    if (std::ranges::any_of(look.gpus, read) || scene.focus) continue;
    return look.bus.empty() && look.gpus.empty() ? look.node() + " shows no NVIDIA GPU"
                                                 : "The GPUs of " + look.node() + " could not be examined";
  }
  return "";
}

void describe_looks(const Scene& scene, Lead& lead) {
  for (const Look& look : looks_in(scene)) {
    double slowest = 0;
    std::int64_t answered = 0;
    for (const GpuState* gpu : look.gpus) {
      slowest = std::max(slowest, gpu->value(Field::latency).value_or(0));
      if (gpu->value(Field::latency)) ++answered;
    }
    if (answered == 0 || look.nvml == nullptr) continue;
    const std::string& model = look.gpus.front()->model;
    lead.details.push_back(fill_text(
        fmt::format("{} answered on {{node}}[ ({{model}})][ with driver {{driver}}]; the slowest call took {:.0f} ms.",
                    counted(answered, "GPU"), std::ceil(slowest * 1000)),
        {{Capture::node, look.node()},
         {Capture::model, model},
         {Capture::driver, std::string(look.nvml->get(Capture::driver))}}));
  }
}

/// Why silence would not be health here, or nothing.
std::string why_silence_proves_nothing(const Scene& scene, bool in_time) {
  const auto& inputs = scene.evidence.inputs;
  if (std::ranges::all_of(inputs, [](const Input& input) { return input.formats.empty(); }))
    return "Nothing in the input was understood";
  if (const auto unknown = unknown_in(scene); !unknown.empty()) return "The input says nothing of " + unknown;
  if (auto unseen = unseen_node(scene); !unseen.empty()) return unseen;
  if (!in_time) return "The input does not reach the time that was asked about";
  if (std::ranges::any_of(inputs, &Input::incomplete))
    return "What was read shows nothing wrong, but part of the input could not be read";
  if (std::ranges::all_of(
          inputs, [](const Input& input) { return input.formats.empty() || input.formats == Names{"host_metrics"}; }))
    return "The input has the metrics of hosts, but of no GPU";
  if (!scene.question.symptom.empty())
    return "Nothing that was read explains the symptom (" + scene.question.symptom + ")";
  return "";
}

}  // namespace

std::string unknown_in(const Scene& scene) {
  const Question& question = scene.question;
  if (!question.job.empty() && !scene.focus) return "job " + question.job;
  if (!question.node.empty() && !scene.nodes.empty() && !scene.nodes.contains(question.node))
    return "node " + question.node + ", only of " + list_of({scene.nodes.begin(), scene.nodes.end()});
  if (!question.gpu.empty() && !knows_gpu(scene, question.gpu)) return "GPU " + question.gpu;
  return "";
}

bool outside_input(const Scene& scene) {
  return (scene.since || scene.until) && std::ranges::all_of(scene.evidence.inputs, [&](const Input& input) {
           const When& covers = input.covers;
           return input.formats.empty() || (scene.since && covers.latest && covers.latest->seconds < *scene.since) ||
                  (scene.until && covers.earliest && covers.earliest->seconds > *scene.until);
         });
}

Finding no_finding(const Scene& scene, bool in_time, bool has_notes) {
  const std::string doubt = why_silence_proves_nothing(scene, in_time);
  const Cause& cause = scene.catalog.cause(doubt.empty() ? CauseId::healthy : CauseId::inconclusive);
  Lead lead{.cause = cause.name, .owner = cause.owner, .confidence = Confidence::low, .severity = cause.severity};
  if (!doubt.empty()) {
    if (const std::string& symptom = scene.question.symptom; !symptom.empty()) {
      const TagName named = symptom == name_of(GroupId::slow) ? Tag::slowed : TagName(symptom);
      lead.tags.insert(scene.telemetry.gpus.empty() ? Tag::unexplained : named);
    }
    if (!unseen_node(scene).empty()) lead.tags = {Tag::unseen};
    Finding finding = advise(scene, std::move(lead), nullptr);
    finding.summary = doubt;
    return finding;
  }
  const Run* run = scene.focused();
  const Event* finish = run != nullptr ? run->find(Kind::finish) : nullptr;
  const bool all_understood =
      std::ranges::all_of(scene.evidence.inputs, [](const Input& input) { return input.problem.empty(); });
  const bool completed =
      finish != nullptr || (run != nullptr && !run->records.empty() && run->records.front()->state == "COMPLETED");
  const bool node_seen = scene.has_format("kernel_log") && !scene.evidence.gpus.empty();
  lead.confidence = all_understood && !has_notes && (completed || node_seen) ? Confidence::high : Confidence::medium;
  if (has_notes) lead.tags.insert(Tag::noted);
  describe_looks(scene, lead);
  if (finish != nullptr) lead.evidence.push_back(proof_of(scene, *finish, "The job ran to its end."));
  if (run != nullptr && run->failed) {
    lead.confidence = Confidence::medium;
    lead.details.emplace_back("The job did fail, but nothing places the cause where you asked.");
  } else if (run != nullptr && !run->events.empty() && !completed && run->seats.empty()) {
    lead.details.emplace_back("The job's log shows no failure, and no end either.");
  }
  if (const auto seconds = run != nullptr ? run->pace.step_seconds : std::nullopt)
    lead.details.push_back(fmt::format("A step takes {:.3g} s.", *seconds));
  Finding finding = advise(scene, std::move(lead), run);
  if (!scene.question.gpu.empty())
    finding.summary = "Nothing is wrong with GPU " + scene.question.gpu + " in what was read";
  return finding;
}

}  // namespace gpuwhy
