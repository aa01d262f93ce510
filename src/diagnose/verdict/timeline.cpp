#include "diagnose/verdict/timeline.h"

#include <fmt/core.h>

#include <array>

#include "diagnose/leads/host_load.h"
#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

using Line = Timeline::Line;
using Part = Timeline::Role;
constexpr std::size_t kMostGpus = 32;
constexpr std::size_t kMostDrawn = 600;
constexpr std::size_t kMostMarks = 60;

struct Drawn {
  Field field;
  std::string_view title;
  std::string_view unit;
  double scale = 1;
  bool counter = false;  ///< Drawn as what it gained, and unless it is the first of its kind only if it moved.
};
constexpr std::array kPanels{
    Drawn{Field::utilisation, "Utilisation", "%"},
    Drawn{Field::sm_active, "SM activity", "%", 100},
    Drawn{Field::tensor_active, "Tensor activity", "%", 100},
    Drawn{Field::memory_used, "Memory", "GiB", 1 / 1024.0},
    Drawn{Field::sm_clock, "SM clock", "MHz"},
    Drawn{Field::temperature, "Temperature", "°C"},
    Drawn{Field::power, "Power", "W"},
    Drawn{Field::latency, "The slowest call to NVML", "ms", 1000},
    Drawn{Field::ecc_corrected, "New corrected ECC errors", "", 1, true},
    Drawn{Field::ecc_corrected_ever, "New corrected ECC errors (lifetime counter)", "", 1, true},
    Drawn{Field::ecc_uncorrected, "New uncorrectable ECC errors", "", 1, true},
    Drawn{Field::remapped_rows, "New remapped rows", "", 1, true},
    Drawn{Field::retired_single, "New retired pages", "", 1, true},
    Drawn{Field::replays, "New PCIe replays", "", 1, true},
    Drawn{Field::nvlink_errors, "New NVLink errors", "", 1, true},
};

bool is_proof(const Lead& lead, const Curve* curve) {
  return curve != nullptr && std::ranges::count(lead.evidence, curve->series->metric, &Proof::metric) > 0;
}

bool is_suspect(const Lead& lead, const Device& gpu) {
  const auto names_it = [&](const Subject& subject) {
    return subject.names_gpu() && may_share_gpu(subject, gpu.subject);
  };
  const bool whole_node = lead.tags.contains(Tag::whole_node) && lead.subject.node == gpu.subject.node;
  return whole_node || lead.projection.gpu == &gpu || names_it(lead.subject) ||
         std::ranges::any_of(lead.others, names_it);
}

/// The suspects, then the others of their node, then those of the job. With no job or node, any.
std::vector<const Device*> gpus_around(const Scene& scene, const Lead& lead, const Run* run) {
  std::set<const Device*> seated;
  if (run != nullptr) {
    for (const Seat& seat : run->seats) seated.insert(seat.gpu);
  }
  std::vector<std::pair<int, const Device*>> ranked;
  for (const Device& gpu : scene.telemetry.gpus) {
    const bool on_node = !lead.subject.node.empty() && gpu.subject.node == lead.subject.node;
    const int nearness = is_suspect(lead, gpu) ? 3 : (on_node ? 2 : (seated.contains(&gpu) ? 1 : 0));
    if (nearness > 0 || lead.cause == CauseId::healthy || (seated.empty() && lead.subject.node.empty()))
      ranked.emplace_back(nearness, &gpu);
  }
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.first; });
  std::vector<const Device*> gpus;
  for (const auto& entry : ranked) {
    if (is_dated(entry.second->first) == is_dated(ranked.front().second->first)) gpus.push_back(entry.second);
  }
  return gpus;
}

void add_projection(const Lead& lead, Timeline::Panel& panel, double from, double scale) {
  const auto left = lead.figures.find("seconds_to_oom");
  const auto& [gpu, last, limit] = lead.projection;
  if (!limit) return;
  const double end = last.time + (left != lead.figures.end() ? left->second : 0);
  if (end > last.time)
    panel.lines.push_back({"at this rate", Part::projection, {{last.time, last.value * scale}, {end, *limit * scale}}});
  panel.lines.push_back({"the card's size", Part::limit, {{from, *limit * scale}, {end, *limit * scale}}});
}

void add_gpus(const Lead& lead, const std::vector<const Device*>& gpus, Timeline& timeline) {
  for (const Drawn& drawn : kPanels) {
    Timeline::Panel panel{std::string(drawn.title), std::string(drawn.unit)};
    bool moved = false;
    for (const Device* gpu : gpus) {
      Points points;
      for (const Curve* curve : gpu->curves.all(drawn.field)) {
        Points own = drawn.counter ? gains(curve->points) : curve->points;
        if (points.empty() || (drawn.counter ? rise(own) > rise(points) : own.size() > points.size()))
          points = std::move(own);
      }
      if (points.empty()) continue;
      moved = moved || rise(points) > 0;
      points = spread(points, kMostDrawn);
      for (Point& point : points) point.value *= drawn.scale;
      panel.lines.push_back({gpu->name(), is_suspect(lead, *gpu) ? Part::suspect : Part::sibling, std::move(points)});
    }
    const bool repeats = drawn.field == Field::tensor_active && gpus.front()->curves.find(Field::sm_active) != nullptr;
    if (panel.lines.empty() || repeats || (drawn.counter && !moved && drawn.field != Field::ecc_corrected)) continue;
    if (drawn.field == Field::memory_used) add_projection(lead, panel, gpus.front()->first, drawn.scale);
    // What proves the verdict comes first.
    const bool proves =
        std::ranges::any_of(gpus, [&](const Device* gpu) { return is_proof(lead, gpu->curves.find(drawn.field)); });
    timeline.panels.insert(proves ? timeline.panels.begin() : timeline.panels.end(), std::move(panel));
  }
}

/// A host's load is drawn where it is part of the proof.
void add_hosts(const Scene& scene, const Lead& lead, const std::vector<const Device*>& gpus, Timeline& timeline) {
  struct HostPanel {
    Load (*load)(const Curves&, double, double);
    const char* title;
    const char* unit;
    double scale;
  };
  static constexpr std::array kLoads{
      HostPanel{rdma_sent, "RDMA sent", "Gb/s", 8e-9}, HostPanel{ethernet_sent, "Ethernet sent", "Gb/s", 8e-9},
      HostPanel{cpu_busy, "Host CPUs busy", "%", 100}, HostPanel{io_wait, "Waiting for I/O", "%", 100},
      HostPanel{read_latency, "Time for a read", "ms", 1000}};
  std::set<std::string> nodes;
  for (const Device* gpu : gpus) nodes.insert(gpu->subject.node);
  for (const HostPanel& drawn : kLoads) {
    Timeline::Panel panel{drawn.title, drawn.unit};
    bool proves = false;
    for (const auto& node : nodes) {
      const auto host = scene.telemetry.hosts.find(node);
      const Load load = host != scene.telemetry.hosts.end()
                            ? drawn.load(host->second, gpus.front()->first, gpus.front()->last)
                            : Load();
      if (!load) continue;
      proves = proves || is_proof(lead, load.curve);
      panel.lines.push_back({node, Part::sibling, spread(load.points, kMostDrawn)});
      for (Point& point : panel.lines.back().points) point.value *= drawn.scale;
    }
    if (proves) timeline.panels.insert(timeline.panels.begin(), std::move(panel));
  }
}

void add_processes(const Scene& scene, const Lead& lead, Timeline& timeline) {
  Timeline::Panel panel{"Memory of each process", "GiB"};
  for (const auto& [node, host] : scene.telemetry.hosts) {
    if (!lead.subject.node.empty() && node != lead.subject.node) continue;
    for (const Curve* curve : host.all(Field::host_process_memory)) {
      if (panel.lines.size() == kMostGpus) break;
      const std::string& name = curve->series->device;
      const bool suspect = lead.subject.gpu && name.ends_with(fmt::format(" GPU {}", *lead.subject.gpu));
      panel.lines.push_back({name, suspect ? Part::suspect : Part::sibling, spread(curve->points, kMostDrawn)});
      for (Point& point : panel.lines.back().points) point.value /= 1024;
    }
  }
  if (!panel.lines.empty()) timeline.panels.push_back(std::move(panel));
}

Points dated(const Progress& log, Samples by_line) {
  Points points;
  for (const Point& point : by_line) {
    if (const auto time = time_of(log, point.time)) points.push_back({*time, point.value});
  }
  put_in_order(points);
  return spread(points, kMostDrawn);
}

void add_steps(const Run& run, Timeline& timeline) {
  const Progress* log = run.pace.log;
  if (log == nullptr) return;
  const auto add = [&](const char* title, const char* unit, Samples by_line) {
    if (Points points = dated(*log, by_line); points.size() > 1)
      timeline.panels.push_back(
          {title, unit, {{run.job.empty() ? "the job" : "job " + run.job, Part::sibling, std::move(points)}}});
  };
  add("Step", "", log->field(Field::step));
  add("Time for a step", "s", step_times(*log));
  add("Loss", "", log->field(Field::loss));
  for (const Point& saved : dated(*log, log->field(Field::checkpoint))) timeline.checkpoints.push_back(saved.time);
}

}  // namespace

Timeline timeline_of(const Scene& scene, const Lead& lead, const Run* run) {
  Timeline timeline;
  if (!scene.question.wants_timeline) return timeline;
  auto gpus = gpus_around(scene, lead, run);
  if (gpus.size() > kMostGpus) {
    timeline.note = fmt::format("{} of {} GPUs are drawn.", kMostGpus, gpus.size());
    gpus.resize(kMostGpus);
  }
  if (!gpus.empty()) add_gpus(lead, gpus, timeline);
  if (!gpus.empty() && !is_dated(gpus.front()->first)) return timeline;
  add_hosts(scene, lead, gpus, timeline);
  add_processes(scene, lead, timeline);
  if (run != nullptr) add_steps(*run, timeline);
  for (const Event* xid : scene.events(Kind::xid)) {
    const bool near = lead.subject.node.empty() || may_share_node(xid->subject, lead.subject);
    if (xid->when.exact() && near && timeline.marks.size() < kMostMarks)
      timeline.marks.push_back({*xid->when.exact(), fmt::format("Xid {}", xid->get(Capture::xid_number)),
                                proof_of(scene, *xid).means, scene.meaning(*xid).is_failure()});
  }
  return timeline;
}

void mark_findings(Report& report) {
  auto& marks = report.timeline.marks;
  const auto& panels = report.timeline.panels;
  if (!panels.empty() && !is_dated(panels.front().lines.front().points.front().time)) return;
  const auto mark = [&](const Finding& finding) {
    for (const Proof& proof : finding.evidence) {
      const auto time = proof.time || &proof != &finding.evidence.front() ? proof.time : finding.time;
      const auto same = [&](const Timeline::Mark& known) { return known.time == time && known.text == proof.means; };
      if (time && marks.size() < 2 * kMostMarks && std::ranges::none_of(marks, same))
        marks.push_back({*time, finding.cause, proof.means, finding.severity > Severity::info});
    }
  };
  mark(report.verdict);
  std::ranges::for_each(report.consequences, mark);
  std::ranges::stable_sort(marks, {}, &Timeline::Mark::time);
}

}  // namespace gpuwhy
