// GPUs that mostly wait while the host is at a limit. Waiting alone proves nothing: a server waits for requests.
#include <fmt/core.h>

#include "diagnose/framework/data_timer.h"
#include "diagnose/leads/host_load.h"
#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

constexpr double kFed = 95;           // Per cent of utilisation.
constexpr double kLowActivity = 0.3;  // Of the SMs.
constexpr double kShortest = 5 * kMinute;
constexpr double kSlowRead = 0.015;  // Seconds. Flash takes under 2 ms, and a disk that is not overloaded under 10.

double lately(Samples samples) { return mean(part_of(samples, 0.5, 1)); }

/// Adds the host's reason to the lead. False where it has none.
bool blame_host(const Scene& scene, const Curves& host, double from, double to, Lead& lead, std::string& cleared) {
  const Load cpu = cpu_busy(host, from, to);
  const Load latency = read_latency(host, from, to);
  const Load waiting = io_wait(host, from, to);
  const auto add = [&](const Load& load, std::string means) {
    lead.evidence.push_back(proof_of(scene, *load.curve, load.points, std::move(means)));
  };
  const bool slow_reads = latency.level() >= kSlowRead;
  const bool storage = slow_reads || waiting.level() >= kMuchIoWait;
  if (slow_reads)
    add(latency, fmt::format("A read from {} takes {:.0f} ms.", latency.curve->series->device, 1000 * latency.level()));
  if (waiting.level() >= kMuchIoWait)
    add(waiting, fmt::format("The host waits for I/O {:.0f}% of the time.", 100 * waiting.level()));
  if (storage) lead.tags.insert(Tag::slow_reads);
  if (cpu.level() >= kPinned && !storage) lead.tags.insert(Tag::pinned_cpus);
  if (cpu && (storage || cpu.level() >= kPinned))
    add(cpu,
        fmt::format("The host's CPUs are {}{:.0f}% busy.", cpu.level() >= kPinned ? "" : "only ", 100 * cpu.level()));
  if (cpu) lead.figures["cpu_busy"] = cpu.level();
  if (latency) lead.figures["read_seconds"] = latency.level();
  if (cpu && latency) {
    cleared = fmt::format("the GPUs wait, but the CPUs are {:.0f}% busy and a read takes {:.1f} ms", 100 * cpu.level(),
                          1000 * latency.level());
  }
  return storage || cpu.level() >= kPinned;
}

std::optional<Lead> starved_in_series(const Scene& scene, std::size_t index, Inquiry& inquiry) {
  std::optional<Lead> found;
  for (const auto& [node, seats] : seats_by_node(scene.runs[index], Field::utilisation)) {
    const Seat& seat =
        **std::ranges::max_element(seats, {}, [](const Seat* it) { return lately((*it)[Field::utilisation]); });
    const Samples load = part_of(seat[Field::utilisation], 0.5, 1);
    const double level = mean(load);
    const bool spins =
        level >= kStarved && !seat[Field::sm_active].empty() && lately(seat[Field::sm_active]) < kLowActivity;
    const bool stopped = mean(part_of(load, 0.6, 1)) < kIdlePercent / 2;
    if (stopped || duration(load) < kShortest / 2) continue;
    if (level >= kStarved && !spins) {
      inquiry.refuted.try_emplace(
          CauseId::data_starvation,
          fmt::format("each job that works keeps a GPU of each node over {:.0f}% busy", kStarved));
      continue;
    }
    // It began with the first of the parts that are all as low.
    double start = 0.5;
    while (start > 0.05 && mean(part_of(seat[Field::utilisation], start - 0.1, start)) < std::max(kStarved, level + 5))
      start -= 0.1;
    const double from = part_of(seat[Field::utilisation], std::max(0.0, start), 1).front().time;
    Lead lead = lead_in(scene, CauseId::data_starvation, index, from, seat.to);
    lead.subject.node = node;
    const std::string activity =
        seat[Field::sm_active].empty() ? "" : ", with " + reading_of(Field::sm_active, lately(seat[Field::sm_active]));
    lead.evidence.push_back(proof_of(scene, seat, Field::utilisation,
                                     fmt::format("The busiest GPU{} works {:.0f}% of the time{}.",
                                                 node.empty() ? "" : " on " + node, level, activity)));
    lead.figures["utilisation"] = level / 100;
    slow_down(lead, kFed / std::max(level, kIdlePercent), from, seat.to);
    const auto host = scene.telemetry.hosts.find(node);
    const Curves* curves = host != scene.telemetry.hosts.end() ? &host->second : nullptr;
    const bool cpu_known = inquiry.has_or_needs(scene.catalog.check(CheckId::host_cpu), curves, node);
    const bool disk_known = inquiry.has_or_needs(scene.catalog.check(CheckId::host_disk), curves, node);
    std::string cleared;
    if ((cpu_known || disk_known) && blame_host(scene, *curves, load.front().time, seat.to, lead, cleared)) {
      if (spins) lead.confidence = Confidence::medium;
      if (scene.runs[index].serves) hold_back(scene, lead, "By its name it is a server, which waits for requests.");
      if (!found || found->confidence == Confidence::low) {
        found = std::move(lead);
      } else {
        found->others.push_back(lead.subject);
      }
      continue;
    }
    if (!cleared.empty()) inquiry.refuted[CauseId::data_starvation] = cleared;
    const bool trains = scene.runs[index].find(Kind::progress) != nullptr && !scene.runs[index].progress.empty();
    if (spins || found || (!cleared.empty() && !trains && !scene.fits_symptom(lead.cause))) continue;
    hold_back(scene, lead,
              cleared.empty() ? "A server that waits for requests looks the same; the host's load would tell."
                              : "The host is at no limit, but the job may have too few loaders or CPUs of its own.");
    found = std::move(lead);
  }
  return found;
}

std::string wording_of(const DataTimer& timer) {
  if (timer.pattern == DataTimer::Pattern::steady) {
    return fmt::format("A step waits {:.3g} s for its data, {:.0f}% of its {:.3g} s.", timer.wait, 100 * timer.share(),
                       timer.step);
  }
  return fmt::format("{} {:.3g} s where it would take {:.3g} s, and waits {:.3g} s of that for its data.",
                     timer.pattern == DataTimer::Pattern::spikes ? "Waits come in spikes, so a step takes on average"
                                                                 : "The steps have slowed with their waits: one takes",
                     timer.step, timer.unhindered_step, timer.wait);
}

/// What the series say of the GPUs or the hosts of a job whose log has a data timer.
enum class SeriesView : std::uint8_t { none, gpus_fed, gpus_wait };

SeriesView view_of_series(const Scene& scene, const Run& run) {
  SeriesView view = SeriesView::none;
  for (const Seat* seat : seats_with(run, Field::utilisation)) {
    const Samples activity = (*seat)[Field::sm_active];
    const double load = lately((*seat)[Field::utilisation]);
    // A GPU that waits in a collective for a starved rank shows full utilisation, so one that waits is enough.
    if ((load < kStarved && load >= kIdlePercent) || (!activity.empty() && lately(activity) < kLowActivity))
      return SeriesView::gpus_wait;
    if (load >= kStarved) view = SeriesView::gpus_fed;
  }
  const auto is_pinned = [&](const std::string& node) {
    const auto host = scene.telemetry.hosts.find(node);
    return host != scene.telemetry.hosts.end() && run.start && run.last_progress &&
           cpu_busy(host->second, *run.start, *run.last_progress).level() >= kPinned;
  };
  return view == SeriesView::none && std::ranges::any_of(run.nodes, is_pinned) ? SeriesView::gpus_wait : view;
}

std::optional<Lead> lead_of_timer(const Scene& scene, std::size_t index, const Progress& log, const DataTimer& timer) {
  const Run& run = scene.runs[index];
  const SeriesView series = view_of_series(scene, run);
  const bool finished = ran_to_its_end(run);
  const bool steady = timer.pattern == DataTimer::Pattern::steady;
  const bool proven = series == SeriesView::gpus_wait || timer.pattern == DataTimer::Pattern::spikes;
  const bool asked = scene.fits_symptom(CauseId::data_starvation);
  if (!proven && steady && (series == SeriesView::gpus_fed || (finished && !asked))) return std::nullopt;
  const double from = time_of(log, 0).value_or(0);
  const double to = time_of(log, timer.last_line).value_or(0);
  Lead lead = lead_in(scene, CauseId::data_starvation, index, from, to);
  lead.evidence.push_back(proof_of(scene, log, Field::data_seconds, wording_of(timer)));
  if (!proven || timer.samples < kFewestSamples) lead.confidence = Confidence::medium;
  const std::string doubt =
      "A host that runs ahead waits for the GPU inside its loader, and its timer looks the same; the GPUs' "
      "utilisation would tell.";
  if (!proven && !asked && (steady || finished)) {
    lead.set_aside(doubt);
    return lead;
  }
  if (!proven) lead.details.push_back(doubt);
  slow_down(lead, timer.step / timer.unhindered_step, from, to);
  return lead;
}

std::optional<Lead> starved_in_log(const Scene& scene, std::size_t index, Inquiry& inquiry) {
  std::optional<Lead> note;
  for (const Progress* log : scene.runs[index].progress) {
    const auto timer = data_timer_of(*log);
    if (!timer) continue;
    if (timer->pattern == DataTimer::Pattern::low) {
      inquiry.refuted.try_emplace(CauseId::data_starvation,
                                  fmt::format("a step waits {:.0f}% of its time for data", 100 * timer->share()));
      continue;
    }
    auto lead = lead_of_timer(scene, index, *log, *timer);
    if (lead && lead->severity > Severity::info) return lead;
    if (!note) note = std::move(lead);
  }
  return note;
}

}  // namespace

void starvation(const Scene& scene, Inquiry& inquiry) {
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    auto measured = starved_in_series(scene, index, inquiry);
    auto logged = starved_in_log(scene, index, inquiry);
    if (measured && logged && logged->severity == Severity::info) logged.reset();
    if (measured && logged && measured->confidence == Confidence::low) measured.reset();
    for (auto* lead : {&measured, &logged}) {
      if (!*lead) continue;
      if (const auto workers = scene.runs[index].setting(Kind::loader_workers))
        (*lead)->values = {{Capture::workers, fmt::format("{:.0f}", *workers)}};
      inquiry.leads.push_back(std::move(**lead));
    }
  }
}

}  // namespace gpuwhy
