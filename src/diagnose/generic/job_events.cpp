// The failures in a job's log that a signature names: one lead for each cause, from its first line.
#include <fmt/core.h>

#include "diagnose/leads/lead.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kMostQuoted = 3;

using Group = std::vector<const Event*>;

Role strength_of(const Event& event, const Signature& meaning) {
  return has(meaning.tags, Tag::proved_by_traceback) && !event.get(Capture::raised).empty() ? Role::fault
                                                                                            : meaning.role;
}

/// The node that most of these lines complain of.
std::string peer_of(const Scene& scene, const Group& events) {
  ByName<int> named;
  for (const Event* event : events) {
    const auto address = scene.node_by_address.find(event->get(Capture::peer));
    std::string peer = address != scene.node_by_address.end() ? address->second : short_host(event->get(Capture::peer));
    // A node's fast network often has a name of its own, such as "cn3117-ib".
    if (!scene.nodes.contains(peer) && scene.nodes.contains(peer.substr(0, peer.rfind('-'))))
      peer.resize(peer.rfind('-'));
    if (!peer.empty() && peer != "localhost" && !is_address(peer)) ++named[peer];
  }
  const auto most = std::ranges::max_element(named, {}, [](const auto& entry) { return entry.second; });
  return most == named.end() ? "" : most->first;
}

const Event& first_of(const Scene& scene, const Group& events) {
  const Event* first = events.front();
  for (const Event* event : events) {
    const bool witness = scene.meaning(*event).witness;
    const bool first_is_witness = scene.meaning(*first).witness;
    if (witness != first_is_witness ? first_is_witness
                                    : clearly_before(moment_of(scene, *event), moment_of(scene, *first)))
      first = event;
  }
  return *first;
}

void add_member(const Scene& scene, const Event& event, Lead& lead, std::set<std::string_view>& quoted) {
  const Signature& meaning = scene.meaning(event);
  if (quoted.insert(meaning.id).second) {
    if (lead.evidence.size() < kMostQuoted) lead.evidence.push_back(proof_of(scene, event));
    lead.values.insert(lead.values.end(), event.captures.begin(), event.captures.end());
    lead.tags.insert(meaning.tags.begin(), meaning.tags.end());
    if (meaning.role == Role::fault)
      lead.confidence = std::max(lead.confidence, meaning.confidence.value_or(Confidence::high));
  }
  if (meaning.witness || gap(lead.first, moment_of(scene, event)) > kMinute) return;
  const Subject& who = event.subject;
  if (may_share_gpu(lead.subject, who) && (!who.rank || !lead.subject.rank || who.rank == lead.subject.rank)) {
    if (lead.strength > Role::echo || !lead.subject.node.empty()) lead.subject.fill_from(who);
  } else if (lead.strength > Role::echo) {
    lead.others.push_back({.node = who.node, .pci = who.pci, .rank = who.rank});
  }
}

Lead lead_from(const Scene& scene, const Group& events) {
  const Event& first = first_of(scene, events);
  const Signature& meaning = scene.meaning(first);
  Lead lead = lead_of(scene, meaning.cause, first);
  apply(meaning, lead);
  if (strength_of(first, meaning) > meaning.role) {
    lead.strength = Role::fault;
    lead.confidence = Confidence::high;
  }
  if (meaning.witness || !first.get(Capture::peer).empty()) lead.subject = {.node = peer_of(scene, events)};
  if (!first.get(Capture::peer).empty()) lead.tags.insert(Tag::of_peer);
  std::set<std::string_view> quoted;
  add_member(scene, first, lead, quoted);
  std::set<int> witnesses;
  for (const Event* event : events) {
    add_member(scene, *event, lead, quoted);
    if (event->subject.rank && scene.meaning(*event).witness) witnesses.insert(*event->subject.rank);
  }
  if (!has(meaning.tags, Tag::teardown)) lead.tags.erase(Tag::teardown);
  if (witnesses.size() > 1) lead.details.push_back(fmt::format("{} ranks report it.", witnesses.size()));
  if (first.kind == Kind::collective_timeout) set_onset(capture(lead.values, Capture::waited_ms), lead);
  return lead;
}

}  // namespace

void job_events(const Scene& scene, Leads& leads) {
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    const Run& run = scene.runs[index];
    std::map<std::tuple<std::string_view, Role, bool>, Group> groups;
    std::set<std::uint32_t> raised_in;
    for (const Event* event : run.events) {
      const Signature& meaning = scene.meaning(*event);
      if (meaning.role < Role::notice) continue;
      // An exception that wraps the one above it, and that no signature knows, adds nothing.
      const bool follows_another =
          !event->get(Capture::raised).empty() && !raised_in.insert(event->source.input).second;
      if (follows_another && !event->get(Capture::chained).empty() && has(meaning.tags, Tag::proved_by_traceback))
        continue;
      const Role strength = strength_of(*event, meaning);
      const bool survived = run.outlived.contains(event);
      if (!survived || strength != Role::echo) groups[{meaning.cause, strength, survived}].push_back(event);
    }
    for (const auto& [key, events] : groups) {
      Lead& lead = leads.emplace_back(lead_from(scene, events));
      lead.run = index;
      if (std::get<bool>(key)) lead.set_aside("The job went on after this.");
    }
  }
}

}  // namespace gpuwhy
