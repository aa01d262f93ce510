#include "diagnose/verdict/causality.h"

#include <numeric>

namespace gpuwhy {
namespace {

bool is_strict(Order order) { return order == Order::before || order == Order::long_before; }

}  // namespace

bool firmer(const Scene& scene, const Lead& a, const Lead& b) {
  const auto weight = [&](const Lead& lead) {
    const Cause& cause = scene.catalog.cause(lead.cause);
    return std::tuple(lead.strength, !cause.fallback, cause.gravity, lead.confidence, last_known(lead).value_or(0),
                      lead.last.line);
  };
  return weight(a) > weight(b);
}

Causality::Causality(const Scene& scene, const Leads& leads) : scene_(scene), leads_(leads), links_(leads.size()) {
  for (const Edge& edge : scene.catalog.edges) {
    for (const auto& cause : edge.causes) {
      for (const auto& effect : edge.explains) {
        if (cause != effect) edges_[{cause, effect}].push_back(&edge);
      }
    }
  }
  std::vector<std::size_t> order(leads.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return firmer(scene, leads[a], leads[b]); });
  std::erase_if(order, [&](std::size_t i) { return leads[i].strength == Role::notice; });

  // A node's lead can be explained only from its own node, from an unknown one, or from a job.
  std::map<std::string_view, std::vector<std::size_t>> by_node;
  for (const std::size_t i : order) {
    if (!leads[i].run) by_node.try_emplace(leads[i].subject.node);
  }
  for (const std::size_t i : order) {
    if (!leads[i].run && !leads[i].subject.node.empty()) {
      by_node[leads[i].subject.node].push_back(i);
    } else if (leads[i].run == scene.focus || !leads[i].run) {
      for (auto& entry : by_node) entry.second.push_back(i);
    }
  }
  // A job's lead can be explained only from that job, or from a node. These hold places in the order.
  std::map<std::optional<std::size_t>, std::vector<std::size_t>> by_run;
  for (std::size_t place = 0; place < order.size(); ++place) by_run[leads[order[place]].run].push_back(place);
  const auto of_run = [&](std::size_t run) {
    std::vector<std::size_t> candidates;
    std::ranges::merge(by_run[run], by_run[std::nullopt], std::back_inserter(candidates));
    for (std::size_t& candidate : candidates) candidate = order[candidate];
    return candidates;
  };
  // The weakest choose first, so that of two that could explain each other the firmer is the cause.
  for (auto effect = order.rbegin(); effect != order.rend(); ++effect) {
    const Lead& lead = leads[*effect];
    if (lead.run) {
      explain(*effect, of_run(*lead.run));
    } else {
      explain(*effect, lead.subject.node.empty() ? order : by_node[lead.subject.node]);
    }
  }
}

void Causality::explain(std::size_t effect, const std::vector<std::size_t>& candidates) {
  std::optional<Link> best;
  for (const std::size_t cause : candidates) {
    const Touch certainty = explains(cause, effect);
    if (certainty <= (best ? best->certainty : Touch::no) || root_of(cause) == effect) continue;
    if (explains(effect, cause, true) != Touch::no && explains(cause, effect, true) == Touch::no) continue;
    // Certainty decides only between leads that are as strong as each other.
    if (!best || leads_[cause].strength >= leads_[best->cause].strength) best = Link{cause, certainty};
    if (certainty == Touch::yes) break;
  }
  links_[effect] = best;
}

Touch Causality::explains(std::size_t cause, std::size_t effect, bool by_order_alone) const {
  const auto edges = edges_.find({leads_[cause].cause, leads_[effect].cause});
  if (edges == edges_.end()) return Touch::no;
  if (leads_[cause].tags.contains(Tag::teardown)) return Touch::no;
  Touch best = Touch::no;
  for (const Edge* edge : edges->second) {
    // An echo causes nothing. It can only show that the trouble began long before something else.
    if (leads_[cause].strength == Role::echo && edge->order != Order::long_before) continue;
    if (leads_[effect].strength > edge->at_most || (by_order_alone && !is_strict(edge->order))) continue;
    if (!edge->tagged.empty() && !leads_[effect].tags.contains(edge->tagged)) continue;
    if (!in_time(*edge, leads_[cause], leads_[effect])) continue;
    const Touch related = in_scope(edge->scope, leads_[cause], leads_[effect]);
    if (related == Touch::yes || !edge->proven) best = std::max(best, related);
  }
  return best;
}

Touch Causality::in_scope(Scope scope, const Lead& cause, const Lead& effect) const {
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
      if (effect.run && touch(scene_, cause, *effect.run) == Touch::no) return Touch::no;
      return if_so((effect.subject.names_gpu() || !effect.subject.node.empty()) &&
                   may_share_gpu(cause.subject, effect.subject));
    case Scope::job:
      break;
  }
  if (effect.run) return touch(scene_, cause, *effect.run);
  // What a job says of itself does not explain away a fault that its node shows.
  const bool of_job = effect.owner == Owner::job || effect.strength == Role::echo;
  return cause.run && of_job ? touch(scene_, effect, *cause.run) : Touch::no;
}

bool Causality::in_time(const Edge& edge, const Lead& cause, const Lead& effect) const {
  if (is_strict(edge.order) && !clearly_before(cause.first, effect.first, edge.order == Order::long_before))
    return false;
  if (edge.order == Order::not_after && clearly_before(effect.first, cause.first)) return false;
  if (!edge.within || (cause.run && effect.run)) return true;
  // A job's trouble may have begun any time after its last progress.
  Moment onset = effect.first;
  if (effect.onset) {
    onset.earliest = effect.onset;
  } else if (effect.run && scene_.runs[*effect.run].last_progress < onset.earliest &&
             scene_.runs[*effect.run].last_progress) {
    onset.earliest = scene_.runs[*effect.run].last_progress;
  } else if (!onset.earliest) {
    onset.earliest = onset.latest;
  }
  return !(gap(cause.last, onset) > edge.within) && !(gap(effect.last, cause.first) > edge.within);
}

std::size_t Causality::root_of(std::size_t lead) const {
  while (const auto& link = links_[lead]) lead = link->cause;
  return lead;
}

bool Causality::certain(std::size_t lead) const {
  while (const auto& link = links_[lead]) {
    if (link->certainty != Touch::yes) return false;
    lead = link->cause;
  }
  return true;
}

}  // namespace gpuwhy
