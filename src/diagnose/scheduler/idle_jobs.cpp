// A live job that holds GPUs and does not use them.
#include <fmt/core.h>
#include "diagnose/leads/snapshots.h"
#include "diagnose/scheduler/idle_seats.h"

namespace gpuwhy {
namespace {

void find_idle_job(const Scene& scene, std::size_t index, Leads& leads) {
  const Run& run = scene.runs[index];
  const auto idle = idle_seats(run, kLongerThanStartUp);
  if (idle.empty()) return;
  const Idle& longest = *std::ranges::max_element(idle, {}, [](const Idle& it) { return it.stretch.length(); });
  const Seat& seat = *longest.seat;
  const double used = median(between(seat[Field::memory_used], longest.stretch.from, longest.stretch.to));
  // With no scheduler and no memory in use, nothing says that anyone has the GPU.
  if (run.basis <= Run::Basis::log && used < kMuchMemory) return;
  Lead lead = lead_in(scene, CauseId::idle_allocation, index, longest.stretch.from, longest.stretch.to);
  lead.subject.node = seat.gpu->subject.node;
  if (run.basis == Run::Basis::use) lead.confidence = Confidence::medium;
  for (const Idle& it : idle) {
    lead.others.push_back(it.seat->gpu->subject);
    lead.losses.push_back(loss_of(it));
  }
  const auto held = std::ranges::count_if(
      run.seats, [&](const Seat& it) { return it.from < seat.to && longest.stretch.from < it.to; });
  const bool all = std::ssize(idle) >= held;
  if (run.basis == Run::Basis::use) {
    lead.tags.insert(Tag::unnamed);
  } else if (!all) {
    lead.tags.insert(Tag::in_part);
  }
  if (!run.candidates.empty())
    lead.details.push_back("It is one of the jobs " + list_of(run.candidates, 8) + ", which share the node.");
  if (run.serves && longest.stretch.length() < kDay)
    hold_back(scene, lead, "By its name it is a server, which waits for requests.");
  lead.values = {{Capture::idle, std::to_string(idle.size())}, {Capture::held, std::to_string(held)}};
  lead.evidence.push_back(proof_of(
      scene, seat, Field::utilisation,
      fmt::format(
          "{} of its {} {} run no kernel for {}{}.", idle.size(), counted(std::max(held, std::ssize(idle)), "GPU"),
          idle.size() == 1 ? "has" : "have", format_duration(longest.stretch.length()),
          used >= kMuchMemory
              ? fmt::format(", with {} of memory still taken on {}", format_bytes(used * kMiB), seat.gpu->name())
              : "")));
  add_queue(scene, lead, longest, leads);
  leads.push_back(std::move(lead));
}

}  // namespace

void idle_jobs(const Scene& scene, Leads& leads) {
  const Run* run = scene.focused();
  if (run == nullptr || run->records.empty() || !scene.telemetry.gpus.empty() || run->find(Kind::progress) != nullptr)
    return;
  const JobRecord& job = *run->records.front();
  if (job.state != "RUNNING" || !(job.elapsed > kLongerThanStartUp)) return;
  const GpuState* idle = nullptr;
  for (const GpuState& state : scene.evidence.gpus) {
    if (!run->nodes.contains(state.subject.node) || !state.value(Field::utilisation)) continue;
    if (!is_idle(state) || state.value(Field::memory_used).value_or(kMuchMemory) >= kMuchMemory) return;
    if (idle == nullptr) idle = &state;
  }
  if (idle == nullptr) return;
  Lead& lead = leads.emplace_back(lead_of_reading(scene, CauseId::idle_allocation, *idle, Field::utilisation,
                                                  "Every GPU that was seen on its nodes is idle and empty."));
  lead.subject = {.node = idle->subject.node};
  lead.run = scene.focus;
  lead.confidence = Confidence::low;
  lead.evidence.push_back(
      proof_of(scene, job.source, fmt::format("It has run for {}.", format_duration(job.elapsed.value_or(0)))));
  lead.details.emplace_back("This is one moment. A series of samples would prove it.");
}

void idle_jobs_in_series(const Scene& scene, Inquiry& inquiry) {
  bool judged = false;
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Run& run = scene.runs[index];
    judged = judged || !seats_with(run, Field::utilisation).empty();
    if (run.basis != Run::Basis::unowned) find_idle_job(scene, index, inquiry.leads);
  }
  if (judged) inquiry.refuted[CauseId::idle_allocation] = "no GPU that a job holds has stopped for an hour";
  if (!scene.shared_nodes.empty())
    inquiry.needs[CheckId::job_labels].insert(scene.shared_nodes.begin(), scene.shared_nodes.end());
}

}  // namespace gpuwhy
