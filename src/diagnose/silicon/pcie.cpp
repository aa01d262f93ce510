// A GPU's PCIe link: its width and speed under load, its replays, and the errors that the kernel logs for it.
#include <fmt/core.h>

#include "diagnose/join/boots.h"
#include "diagnose/leads/bursts.h"
#include "diagnose/leads/snapshots.h"

namespace gpuwhy {
namespace {

constexpr double kManyReplays = 1000;  // Healthy links show up to a few hundred since a reset.
constexpr std::int64_t kManyLinkErrors = 10;

void judge_link(const Scene& scene, const GpuState& state, const Siblings& widths, Leads& leads) {
  const double width = state.value(Field::link_width).value_or(0);
  const double widest = state.value(Field::link_width_max).value_or(0);
  const Reading* generation = state.reading(Field::link_gen);
  // Half the lanes is how many boards are wired, and desktop cards get fewer still. An idle GPU narrows and slows its
  // link.
  const bool far_too_narrow =
      width * (scene.catalog.model_is(state.model, ModelTag::desktop) ? 8 : 4) <= widest && is_busy(state);
  const bool odd_one_out =
      widths.count(state) >= 2 && widths.median(state) > width && (!is_idle(state) || state.value(Field::pstate) == 0);
  if (width > 0 && (far_too_narrow || (odd_one_out && !has_trend(scene, state, Field::link_width)))) {
    leads.push_back(lead_of_reading(scene, CauseId::pcie_fault, state, Field::link_width,
                                    fmt::format("The link has {:.0f} lanes of {:.0f}.", width,
                                                std::max(widest, widths.median(state).value_or(0)))));
    leads.back().confidence = Confidence::medium;
  } else if (generation != nullptr && generation->highest == 1 && state.value(Field::link_gen_max) >= 3 &&
             is_busy(state)) {
    leads.push_back(lead_of_reading(scene, CauseId::pcie_fault, state, Field::link_gen,
                                    "The link stays at generation 1 under load."));
    leads.back().confidence = Confidence::medium;
  }
}

void judge_listing(const Scene& scene, Leads& leads) {
  std::set<std::pair<std::uint32_t, std::string>> gpus;
  for (const Event* gpu : scene.events(Kind::pci_gpu)) gpus.emplace(gpu->source.input, gpu->subject.pci);
  for (const Event* link : scene.events(Kind::pci_link_narrow)) {
    const auto pci = normal_pci(link->get(Capture::device));
    if (!gpus.contains({link->source.input, pci}) || !link->get(Capture::device).ends_with(".0")) continue;
    Lead& lead = leads.emplace_back(lead_of_snapshot(scene, CauseId::pcie_fault, *link));
    lead.subject.pci = pci;
    lead.confidence = Confidence::low;
    lead.evidence.push_back(
        proof_of(scene, *link, fmt::format("The link has only {} of its lanes.", link->get(Capture::width))));
    if (link->get(Capture::width) == "8") lead.set_aside("Many slots are wired for eight lanes.");
  }
}

/// A few corrected errors at a port are noise, but not a burst of them, nor an excerpt that someone made of little
/// else.
bool is_burst(const Scene& scene, const Event& errors) {
  const bool fills_log = errors.count >= 3 && 6 * errors.count >= scene.evidence.inputs[errors.source.input].lines;
  return errors.count >= kManyLinkErrors || fills_log;
}

/// Nothing says whose link it is, so it names no cause.
Lead lead_of_port(const Scene& scene, const Boots& boots, const Event& burst, const std::string& port) {
  Lead lead = lead_of(scene, CauseId::inconclusive, burst);
  lead.strength = Role::echo;
  lead.confidence = Confidence::low;
  lead.evidence.push_back(proof_of(
      scene, burst,
      fmt::format("The PCIe port {} corrected {} errors in one burst; lspci -tv shows whether a GPU is below it.", port,
                  burst.count)));
  if (boots.place(burst).reboot_after) lead.tags.insert(Tag::rebooted);
  return lead;
}

void judge_errors(const Scene& scene, Leads& leads) {
  std::set<std::string> gpus;
  for (const GpuState& state : scene.evidence.gpus) gpus.insert(state.subject.pci);
  for (const Event& event : scene.evidence.events) {
    gpus.insert(event.kind == Kind::aer && event.get(Capture::driver) == "nvidia"
                    ? normal_pci(event.get(Capture::device))
                    : event.subject.pci);
  }
  gpus.erase("");
  if (scene.events(Kind::aer).empty()) return;
  const Boots boots(scene.evidence, scene.catalog);
  const bool job_failed = scene.focused() != nullptr && scene.focused()->failed;
  struct Errors {
    const Event* first = nullptr;
    const Event* last = nullptr;
    const Event* last_burst = nullptr;
    std::int64_t count = 0;
  };
  std::map<std::tuple<std::string, std::string, bool>, Errors> by_device;
  for (const Event* event : scene.events(Kind::aer)) {
    const auto source = event->get(Capture::source);
    Errors& errors = by_device[{node_key(*event), normal_pci(source.empty() ? event->get(Capture::device) : source),
                                event->get(Capture::grade) == "Unc"}];
    if (errors.first == nullptr) errors.first = event;
    errors.last = event;
    if (is_burst(scene, *event)) errors.last_burst = event;
    errors.count += event->count;
  }
  for (const auto& [key, errors] : by_device) {
    const auto& [node, device, uncorrected] = key;
    const bool of_gpu = gpus.contains(device);
    // The port above a GPU often reports for it, and nothing in the log says what is below a port.
    const bool of_port =
        errors.last->get(Capture::driver) == "pcieport" && normal_pci(errors.last->get(Capture::device)) == device;
    if (!uncorrected && !of_gpu && of_port && errors.last_burst != nullptr && !job_failed) {
      leads.push_back(lead_of_port(scene, boots, *errors.last_burst, device));
      continue;
    }
    if (!uncorrected && ((!of_gpu && !of_port) || errors.count < kManyLinkErrors)) continue;
    Lead& lead = leads.emplace_back(lead_of(scene, CauseId::pcie_fault, *errors.first));
    lead.last = moment_of(scene, *errors.last, true);
    lead.evidence.push_back(proof_of(
        scene, *errors.first,
        fmt::format("{} of {} PCIe errors{}.", counted(errors.count, "line"), uncorrected ? "uncorrected" : "corrected",
                    of_gpu ? "" : " at " + device + (of_port ? ", a port that may be above a GPU" : ""))));
    lead.confidence = of_gpu ? Confidence::medium : Confidence::low;
    lead.strength = of_gpu && uncorrected ? Role::fault : Role::symptom;
    if (of_gpu) lead.subject.pci = device;
    if (!of_gpu && !uncorrected) lead.severity = Severity::info;
    if (!of_gpu && !of_port) lead.set_aside("Nothing in the input says that this device is a GPU.");
  }
}

}  // namespace

void pcie(const Scene& scene, Leads& leads) {
  const Siblings widths(scene, Field::link_width);
  const Siblings replays(scene, Field::replays);
  for (const GpuState& state : scene.evidence.gpus) {
    judge_link(scene, state, widths, leads);
    const double count = state.value(Field::replays).value_or(0);
    if (!has_trend(scene, state, Field::replays) &&
        count >=
            std::max(kManyReplays, 10 * std::min(replays.median(state).value_or(kManyReplays), 10 * kManyReplays))) {
      leads.push_back(lead_of_reading(scene, CauseId::pcie_fault, state, Field::replays,
                                      fmt::format("{:.0f} packets were sent again since the last reset.", count)));
    }
  }
  judge_listing(scene, leads);
  judge_errors(scene, leads);
}

}  // namespace gpuwhy
