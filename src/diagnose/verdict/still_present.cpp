// A log cannot say that a fault has been mended: a reset leaves no line in it. A look at the node can.
#include "diagnose/verdict/still_present.h"

#include <fmt/core.h>

#include "diagnose/leads/look.h"
#include "diagnose/verdict/touch.h"

namespace gpuwhy {
namespace {

bool gpus_are_well(const Catalog& catalog, const Look& look, const Lead& lead) {
  bool seen = false;
  for (const GpuState* gpu : look.gpus) {
    if (!may_share_gpu(gpu->subject, lead.subject)) continue;
    if (!answers_well(catalog, *gpu)) return false;
    seen = true;
  }
  return seen;
}

/// Nothing that is seen now bears the fault out, and it does not take a reboot or a new card.
bool may_be_mended(const Catalog& catalog, const Look& look, const Lead& lead) {
  bool answers = false;
  for (const GpuState* gpu : look.gpus) {
    if (!may_share_gpu(gpu->subject, lead.subject)) continue;
    if (shows_fault(catalog, *gpu)) return false;
    answers = answers || gpu->value(Field::latency);
  }
  return answers || (!lead.tags.contains(Tag::needs_reboot) && !catalog.in_group(GroupId::needs_new_card, lead.cause));
}

bool driver_is_well(const Look& look) {
  const auto works = [](const GpuState* gpu) { return gpu->value(Field::latency).has_value(); };
  const auto waits = [](const GpuState* gpu) { return gpu->value(Field::fabric_waits) > 0; };
  return look.driver_answers() && std::ranges::any_of(look.gpus, works) && std::ranges::none_of(look.gpus, waits) &&
         !look.fabric_manager_missing();
}

bool came_after(const Scene& scene, const KindName& kind, const Lead& lead) {
  return std::ranges::any_of(scene.events(kind), [&](const Event* reset) {
    return may_share_gpu(reset->subject, lead.subject) && reset->when.exact() > lead.last.latest;
  });
}

/// Why the fault is over, or nothing. It may lower the confidence in one that is not.
std::string why_over(const Scene& scene, const Look& look, Lead& lead) {
  const Cause& cause = scene.catalog.cause(lead.cause);
  const bool needs_recovery = asks_recovery(lead.tags);
  const bool would_show =
      scene.catalog.in_group(GroupId::shows_live, cause.name) || (!cause.persists && needs_recovery);

  const auto seen_well = [&](std::string why) {
    lead.tags.insert({Tag::recovered, Tag::seen_well});
    return why;
  };
  if (would_show && cause.node_wide && driver_is_well(look)) return seen_well("The driver works now.");
  if (scene.catalog.in_group(GroupId::outlasts_reset, cause.name)) {
    if (!lead.last.latest || !came_after(scene, Kind::quarantine_lifted, lead)) return "";
    lead.tags.insert(Tag::recovered);
    return "Its quarantine has been lifted since.";
  }
  if (!lead.last.latest) {
    if (cause.persists && gpus_are_well(scene.catalog, look, lead)) {
      lead.confidence = std::min(lead.confidence, Confidence::medium);
      lead.details.emplace_back("The line has no date, and the driver shows nothing wrong now.");
    }
    return "";
  }
  const double age = look.time - *lead.last.latest;
  const std::string ago = fmt::format("It was {} ago", format_duration(age));
  if (look.booted > lead.last.latest) lead.tags.insert(Tag::rebooted);
  if (!cause.persists && !needs_recovery) return age > scene.question.recent ? ago + "." : "";
  if (!gpus_are_well(scene.catalog, look, lead)) {
    if (age > kSettles && may_be_mended(scene.catalog, look, lead)) {
      lead.confidence = std::min(lead.confidence, Confidence::medium);
      lead.details.push_back(ago + ". The GPU could not be read now, and may have been reset since.");
    }
    return "";
  }
  if (lead.tags.contains(Tag::rebooted))
    return seen_well(ago + ", before the driver was last loaded, and all is well now.");
  if (came_after(scene, Kind::gpu_reset, lead)) return seen_well(ago + ", and the GPU has been reset since.");
  if (age <= kSettles) return "";
  if (would_show || age > kDay) return seen_well(ago + ", and the driver shows nothing wrong now.");
  lead.confidence = std::min(lead.confidence, Confidence::medium);
  lead.details.push_back(ago + ". The driver shows nothing wrong now, but nothing shows that it was mended.");
  return "";
}

}  // namespace

void weigh_against_looks(const Scene& scene, Leads& leads) {
  for (const Look& look : looks_in(scene)) {
    // Programs crash all the time on a node that is in use.
    std::erase_if(leads, [&](const Lead& lead) {
      return lead.strength == Role::notice && lead.cause == CauseId::inconclusive && !lead.run &&
             !lead.subject.names_gpu() && lead.subject.node == look.node() && lead.last.latest &&
             *lead.last.latest < look.time - std::min(scene.question.recent, kHour);
    });
    for (Lead& lead : leads) {
      if (lead.run || lead.strength == Role::notice || lead.subject.node != look.node()) continue;
      if (look.just_booted() && scene.catalog.in_group(GroupId::starts_late, lead.cause)) {
        lead.confidence = std::min(lead.confidence, Confidence::medium);
        lead.details.emplace_back("The node has only just booted, and may still be starting.");
      }
      const std::string why = lead.seen || lead.of_series() ? "" : why_over(scene, look, lead);
      if (why.empty()) continue;
      const Touch touches = scene.focus ? touch(scene, lead, *scene.focus) : Touch::no;
      const bool ended_the_job = touches != Touch::no && scene.focused()->failed;
      // Mending the GPU does not mend what the job in question computed on it.
      const bool spoiled_it =
          touches == Touch::yes && !scene.question.job.empty() && lead.tags.contains(Tag::outputs_suspect);
      ended_the_job || spoiled_it ? lead.details.push_back(why) : lead.set_aside(why);
    }
  }
}

}  // namespace gpuwhy
