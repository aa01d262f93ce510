#include "diagnose/incidents/edges.h"

#include "diagnose/incidents/same_work.h"

namespace gpuwhy {
namespace {

Touch in_scope(const Scene& scene, Scope scope, const Lead& cause, const Lead& effect) {
  const auto if_so = [](bool related) { return related ? Touch::yes : Touch::no; };
  switch (scope) {
    case Scope::gpu:
      return if_so(!cause.run && !effect.run && may_share_gpu(cause.subject, effect.subject));
    case Scope::node:
      return if_so(!cause.run && !effect.run && may_share_node(cause.subject, effect.subject));
    case Scope::log:
      return if_so(cause.run && cause.run == effect.run);
    case Scope::culprit:
      if (!cause.subject.names_gpu() && !cause.tags.contains(Tag::whole_node)) return Touch::no;
      if (effect.run && touch(scene, cause, *effect.run) == Touch::no) return Touch::no;
      return if_so((effect.subject.names_gpu() || !effect.subject.node.empty()) &&
                   may_share_gpu(cause.subject, effect.subject));
    case Scope::job:
      break;
  }
  if (effect.run) return touch(scene, cause, *effect.run);
  // What a job says of itself does not explain away a fault that its node shows.
  const bool of_job = effect.owner == Owner::job || effect.strength == Role::echo;
  return cause.run && of_job ? touch(scene, effect, *cause.run) : Touch::no;
}

/// A job's trouble may have begun any time after its last progress.
Moment onset_of(const Scene& scene, const Lead& lead) {
  Moment onset = lead.first;
  const auto progress = lead.run ? scene.runs[*lead.run].last_progress : std::nullopt;
  if (lead.onset) {
    onset.earliest = lead.onset;
  } else if (progress && progress < onset.earliest) {
    onset.earliest = progress;
  } else if (!onset.earliest) {
    onset.earliest = onset.latest;
  }
  return onset;
}

bool fits_time(const Scene& scene, const Edge& edge, const Lead& cause, const Lead& effect) {
  if (is_strict(edge.order) && !clearly_before(cause.first, effect.first, edge.order == Order::long_before))
    return false;
  if (edge.order == Order::not_after && clearly_before(effect.first, cause.first)) return false;
  // A row with no window is for a fault that lasts, so it does not reach past the end of one.
  if (!edge.within) return !has_ended(cause) || effect.run || concurrent(cause, effect);
  if (cause.run && effect.run) return true;
  return !(gap(cause.last, onset_of(scene, effect)) > edge.within) && !(gap(effect.last, cause.first) > edge.within);
}

}  // namespace

bool is_strict(Order order) { return order == Order::before || order == Order::long_before; }

Touch edge_holds(const Scene& scene, const Edge& edge, const Lead& cause, const Lead& effect) {
  if (cause.tags.contains(Tag::teardown) || effect.strength > edge.at_most) return Touch::no;
  // An echo causes nothing. It can only show that the trouble began long before something else.
  if (cause.strength == Role::echo && edge.order != Order::long_before) return Touch::no;
  if (!edge.tagged.empty() && !effect.tags.contains(edge.tagged)) return Touch::no;
  if (!fits_time(scene, edge, cause, effect)) return Touch::no;
  const Touch related = in_scope(scene, edge.scope, cause, effect);
  return related == Touch::yes || !edge.proven ? related : Touch::no;
}

Touch spreads_to(const Scene& scene, const Lead& cause, const Lead& effect) {
  if (cause.run || !cause.subject.names_gpu()) return Touch::yes;
  const bool proven = effect.strength == Role::fault;
  if (effect.run) {
    const bool own_fault = proven && effect.owner == Owner::job && !effect.of_series();
    return own_fault && had_gpu(scene.runs[*effect.run], cause.subject) == Touch::no ? Touch::no : Touch::yes;
  }
  if (may_share_gpu(cause.subject, effect.subject) || scene.catalog.in_group(GroupId::shared_by_gpus, effect.cause))
    return Touch::yes;
  const Touch shared = same_work(scene, cause, effect);
  if (effect.owner != Owner::job) return proven && shared == Touch::no ? Touch::no : Touch::yes;
  if (!concurrent(cause, effect)) return Touch::no;
  return shared == Touch::maybe && !proven ? Touch::yes : shared;
}

}  // namespace gpuwhy
