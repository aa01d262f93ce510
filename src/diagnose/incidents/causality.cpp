#include "diagnose/incidents/causality.h"

#include <numeric>

#include "diagnose/incidents/edges.h"

namespace gpuwhy {
namespace {

using Places = std::vector<std::size_t>;

/// The leads that may explain another, the firmest first.
class Explainers {
 public:
  Explainers(const Scene& scene, const Leads& leads) : all_(leads.size()) {
    std::iota(all_.begin(), all_.end(), 0);
    std::erase_if(all_, [&](std::size_t i) { return leads[i].strength == Role::notice; });
    std::ranges::stable_sort(all_, [&](std::size_t a, std::size_t b) { return firmer(scene, leads[a], leads[b]); });
    for (const std::size_t i : all_) {
      if (!leads[i].run) by_node_.try_emplace(leads[i].subject.node);
    }
    for (std::size_t rank = 0; rank < all_.size(); ++rank) {
      const Lead& lead = leads[all_[rank]];
      ranks_by_run_[lead.run].push_back(rank);
      if (!lead.run && !lead.subject.node.empty()) {
        by_node_[lead.subject.node].push_back(all_[rank]);
      } else if (lead.run == scene.focus || !lead.run) {
        for (auto& entry : by_node_) entry.second.push_back(all_[rank]);
      }
    }
  }

  [[nodiscard]] const Places& all() const { return all_; }

  /// A job's lead can be explained only from that job, or from a node. A node's can be explained only from its own
  /// node, from an unknown one, or from the job in question.
  Places of(const Lead& lead) {
    if (!lead.run) return lead.subject.node.empty() ? all_ : by_node_[lead.subject.node];
    Places places;
    std::ranges::merge(ranks_by_run_[lead.run], ranks_by_run_[std::nullopt], std::back_inserter(places));
    for (std::size_t& place : places) place = all_[place];
    return places;
  }

 private:
  Places all_;
  std::map<std::string_view, Places> by_node_;
  std::map<std::optional<std::size_t>, Places> ranks_by_run_;  ///< These are places in `all_`.
};

class Linker {
 public:
  Linker(const Scene& scene, const Leads& leads) : scene_(scene), leads_(leads) {
    for (const Edge& edge : scene.catalog.edges) {
      for (const auto& cause : edge.causes) {
        for (const auto& effect : edge.explains) {
          if (cause != effect) edges_[{cause, effect}].push_back(&edge);
        }
      }
    }
  }

  /// The best explanation that closes no circle with the links so far.
  [[nodiscard]] Link explain(std::size_t effect, const Places& candidates, const Links& links) const {
    Link best;
    for (const std::size_t cause : candidates) {
      const Touch certainty = explains(cause, effect);
      if (certainty <= best.certainty || links.root_of(cause) == effect) continue;
      if (explains(effect, cause, true) != Touch::no && explains(cause, effect, true) == Touch::no) continue;
      if (const Touch spreads = spreads_to(scene_, leads_[cause], leads_[effect]); spreads != Touch::yes) {
        if (spreads == Touch::maybe && !best.may_echo) best.may_echo = cause;
        continue;
      }
      // Certainty decides only between leads that are as strong as each other.
      if (!best.cause || leads_[cause].strength >= leads_[*best.cause].strength) best = {cause, certainty};
      if (certainty == Touch::yes) break;
    }
    return best;
  }

 private:
  [[nodiscard]] Touch explains(std::size_t cause, std::size_t effect, bool by_order_alone = false) const {
    const auto edges = edges_.find({leads_[cause].cause, leads_[effect].cause});
    if (edges == edges_.end()) return Touch::no;
    Touch best = Touch::no;
    for (const Edge* edge : edges->second) {
      if (!by_order_alone || is_strict(edge->order))
        best = std::max(best, edge_holds(scene_, *edge, leads_[cause], leads_[effect]));
    }
    return best;
  }

  const Scene& scene_;
  const Leads& leads_;
  std::map<std::pair<CauseName, CauseName>, std::vector<const Edge*>> edges_;
};

}  // namespace

bool firmer(const Scene& scene, const Lead& a, const Lead& b) {
  const auto weight = [&](const Lead& lead) {
    const Cause& cause = scene.catalog.cause(lead.cause);
    return std::tuple(lead.strength, !cause.fallback, cause.gravity, lead.confidence, last_known(lead).value_or(0),
                      lead.last.line);
  };
  return weight(a) > weight(b);
}

Links link_leads(const Scene& scene, const Leads& leads) {
  Explainers explainers(scene, leads);
  const Linker linker(scene, leads);
  Links links{std::vector<Link>(leads.size())};
  // The weakest choose first, so that of two that could explain each other the firmer is the cause.
  for (auto effect = explainers.all().rbegin(); effect != explainers.all().rend(); ++effect)
    links.of[*effect] = linker.explain(*effect, explainers.of(leads[*effect]), links);
  return links;
}

std::size_t Links::root_of(std::size_t lead) const {
  while (const auto cause = of[lead].cause) lead = *cause;
  return lead;
}

bool Links::certain(std::size_t lead) const {
  while (const auto cause = of[lead].cause) {
    if (of[lead].certainty != Touch::yes) return false;
    lead = *cause;
  }
  return true;
}

}  // namespace gpuwhy
