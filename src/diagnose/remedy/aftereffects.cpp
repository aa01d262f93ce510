#include "diagnose/remedy/aftereffects.h"

#include "diagnose/leads/snapshots.h"

namespace gpuwhy {
namespace {

using LeadList = std::vector<const Lead*>;

/// After the fault, CUDA was refused on that node, or the GPU was unreadable or spun with no process.
std::optional<Proof> why_takes_no_work(const Scene& scene, const LeadList& refusals,
                                       const std::vector<const GpuState*>& spinning, const Lead& fault) {
  for (const Lead* lead : refusals) {
    if (may_share_gpu(lead->subject, fault.subject) && !clearly_before(lead->last, fault.first))
      return lead->evidence.front();
  }
  for (const GpuState* state : spinning) {
    const bool earlier = state->when.latest && state->when.latest->seconds < fault.first.earliest;
    if (!earlier && may_share_gpu(state->subject, fault.subject))
      return proof_of(scene, state->source, "The GPU is busy, and lists no process.");
  }
  return std::nullopt;
}

/// The flag was seen soon after a reset, and no newer error explains it.
bool outlasted_reset(const Scene& scene, const Lead& flag) {
  return std::ranges::any_of(scene.events(Kind::gpu_reset), [&](const Event* reset) {
    const auto time = reset->when.exact();
    const bool before =
        time && flag.seen ? *time < *flag.seen && *flag.seen - *time < kHour
                          : reset->source.input == flag.first.input && reset->source.line < flag.evidence.front().line;
    const auto is_newer = [&](const Event* xid) {
      return may_share_gpu(xid->subject, flag.subject) && time && xid->last.exact() > time;
    };
    return before && may_share_gpu(reset->subject, flag.subject) &&
           std::ranges::none_of(scene.events(Kind::xid), is_newer);
  });
}

bool did_not_return(const LeadList& fallen, const Lead& failed_start) {
  return std::ranges::any_of(fallen, [&](const Lead* lead) {
    return is_same_gpu(lead->subject, failed_start.subject) && clearly_before(lead->last, failed_start.first);
  });
}

}  // namespace

void tag_aftereffects(const Scene& scene, Leads& leads) {
  LeadList refusals;
  LeadList fallen;
  for (const Lead& lead : leads) {
    if (lead.tags.contains(Tag::no_work) && !is_over(lead) && !lead.evidence.empty()) refusals.push_back(&lead);
    if (lead.cause == CauseId::gpu_off_bus && lead.tags.contains(Tag::rebooted)) fallen.push_back(&lead);
  }
  std::vector<const GpuState*> spinning;
  for (const GpuState& state : scene.evidence.gpus) {
    if (lists_no_process(state) && is_busy(state)) spinning.push_back(&state);
  }
  for (Lead& lead : leads) {
    const bool stopped_channel =
        lead.tags.contains(Tag::channel_stopped) && lead.strength != Role::notice && !is_over(lead);
    if (auto proof = stopped_channel ? why_takes_no_work(scene, refusals, spinning, lead) : std::nullopt) {
      lead.tags.insert(Tag::takes_no_work);
      lead.severity = Severity::ticket;
      lead.evidence.push_back(std::move(*proof));
    }
    if (lead.tags.contains(Tag::pending_flag) && outlasted_reset(scene, lead)) lead.tags.insert(Tag::outlasted_reset);
    if (lead.cause == CauseId::gpu_init_failed && did_not_return(fallen, lead)) lead.tags.insert(Tag::did_not_return);
  }
}

}  // namespace gpuwhy
