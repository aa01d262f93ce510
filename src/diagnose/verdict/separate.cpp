#include "diagnose/verdict/separate.h"

#include <fmt/core.h>

namespace gpuwhy {
namespace {

constexpr double kSlack = 2 * kMinute;

/// The job has shown all its GPUs on that node, and this is none of them.
bool on_foreign_gpu(const Run& run, const Subject& gpu) {
  if (run.basis == Run::Basis::labels && gpu.names_gpu() && run.ranks.empty())
    return std::ranges::none_of(run.seats, [&](const Seat& seat) { return may_share_gpu(seat.gpu->subject, gpu); });
  if (gpu.pci.empty() || run.ranks.size() < static_cast<std::size_t>(run.world_size) || run.world_size == 0)
    return false;
  return std::ranges::none_of(run.ranks, [&](const auto& rank) {
    return rank.second.pci.empty() ||
           (rank.second.pci == gpu.pci && (!run.nodes_certain || may_share_node(rank.second, gpu)));
  });
}

/// gpuwhy watched the command, and saw it on other GPUs; or on none, and it printed no error that a GPU could cause.
bool never_used(const Scene& scene, const Run& run, const Lead& lead) {
  if (run.records.empty() || !run.records.front()->gpus_used || lead.subject.pci.empty()) return false;
  const std::string used = run.records.front()->gpus_used.value_or("");
  const auto fails = [&](const Event* event) { return scene.meaning(*event).is_failure(); };
  return used.empty() ? std::ranges::none_of(run.events, fails)
                      : !contains(used, lead.subject.pci) && !lead.tags.contains(Tag::needs_reboot);
}

bool job_worked_after(const Run& run, const Lead& lead) {
  const auto last = last_known(lead);
  return last && run.last_progress > *last + kSlack;
}

bool ended_before(const Run& run, const Lead& lead, double by) {
  const auto last = last_known(lead);
  return last && run.start > *last + by;
}

}  // namespace

bool persists(const Scene& scene, const Lead& lead) {
  return scene.catalog.cause(lead.cause).persists && !lead.tags.contains(Tag::rebooted) &&
         !lead.tags.contains(Tag::recovered);
}

std::optional<double> last_known(const Lead& lead) { return lead.seen ? lead.seen : lead.last.latest; }

Touch touch(const Scene& scene, const Lead& lead, std::size_t index) {
  if (lead.run) return lead.run == index ? Touch::yes : Touch::no;
  const Run& run = scene.runs[index];
  if (lead.hits == index) return Touch::yes;
  if (lead.hits && !run.seats.empty() && !scene.catalog.cause(lead.cause).node_wide) return Touch::no;
  const Subject& where = lead.subject;
  const Cause& cause = scene.catalog.cause(lead.cause);
  const bool on_node = run.nodes.contains(where.node);
  const bool timed = lead.first.earliest && run.end;
  if (!where.job.empty() && !run.job.empty()) return where.job == run.job ? Touch::yes : Touch::no;
  // Where the job names only its containers, a host of another name may be its own, if the time fits.
  if (!on_node && !where.node.empty() && !run.nodes.empty() && (run.nodes_certain || !timed)) return Touch::no;
  if (!cause.node_wide && !lead.tags.contains(Tag::needs_reboot) && on_foreign_gpu(run, where)) return Touch::no;
  if (!cause.node_wide && never_used(scene, run, lead)) return Touch::no;
  if (timed && *lead.first.earliest > *run.end + kSlack) return Touch::no;
  if (!cause.slows && job_worked_after(run, lead)) return Touch::no;
  if (ended_before(run, lead, persists(scene, lead) ? kLongAgo : kMinute)) return Touch::no;
  const bool same_process = where.pid && run.rank_of({.node = where.node, .pid = where.pid}) != nullptr;
  const bool same_gpu = on_node && run.rank_of(where) != nullptr;
  return (timed && (on_node || run.nodes.empty())) || same_process || (same_gpu && !lead.first.uptime) ? Touch::yes
                                                                                                       : Touch::maybe;
}

void set_history_aside(const Scene& scene, Leads& leads) {
  double latest = 0;
  double latest_look = 0;  // At a GPU, or at a job.
  for (const Input& input : scene.evidence.inputs) {
    if (input.covers.latest) latest = std::max(latest, input.covers.latest->seconds);
  }
  for (const GpuState& state : scene.evidence.gpus) {
    if (state.when.latest) latest_look = std::max(latest_look, state.when.latest->seconds);
  }
  const Run* run = scene.focused();
  const bool has_log = run != nullptr && !run->events.empty();
  if (has_log) latest_look = std::max(latest_look, run->start.value_or(0));

  for (Lead& lead : leads) {
    if (lead.strength == Role::notice) continue;
    if (lead.run) {
      if (scene.runs[*lead.run].superseded) lead.play_down("This was an earlier attempt of the job.");
      continue;
    }
    const double last = last_known(lead).value_or(std::max(latest, latest_look));
    const bool apart = has_log && scene.focus && touch(scene, lead, *scene.focus) == Touch::no;
    const bool over = !persists(scene, lead);
    if (over && (latest_look > last + kLongAgo || (lead.tags.contains(Tag::rebooted) && latest > last + kLongAgo))) {
      lead.set_aside(fmt::format("This is history: it was {} before the latest evidence.",
                                 format_duration(std::max(latest, latest_look) - last)));
    } else if (lead.tags.contains(Tag::rebooted) && over && has_log && ended_before(*run, lead, 0)) {
      lead.play_down("The node was restarted after this, and before the job.");
    } else if (apart && lead.owner == Owner::job && !lead.tags.contains(Tag::needs_reset)) {
      lead.play_down("This is not the job in question.");
    } else if (apart && over && (ended_before(*run, lead, 0) || job_worked_after(*run, lead))) {
      lead.play_down("The job ran after this.");
    }
  }
}

}  // namespace gpuwhy
