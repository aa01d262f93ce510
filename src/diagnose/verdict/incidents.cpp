#include "diagnose/verdict/incidents.h"

#include <fmt/core.h>

#include <cmath>

#include "diagnose/verdict/causality.h"
#include "diagnose/verdict/still_present.h"

namespace gpuwhy {
namespace {

constexpr double kOneIncident = 10 * kMinute;
constexpr double kRecent = 7 * kDay;
constexpr std::size_t kMostProofs = 8;

bool concurrent(const Lead& a, const Lead& b) {
  return !(gap(a.last, b.first) > kOneIncident) && !(gap(b.last, a.first) > kOneIncident);
}

double hours_lost(const Lead& lead) {
  double hours = 0;
  for (const Loss& loss : lead.losses) hours += loss.share * (loss.to - loss.from) / kHour;
  return hours;
}

/// Of a job's own leads, whether `a` is closer to why it failed.
bool explains_job_better(const Scene& scene, const Lead& a, const Lead& b) {
  const auto weight = [&](const Lead& lead) {
    const Cause& cause = scene.catalog.cause(lead.cause);
    return std::tuple(!cause.slows || lead.strength == Role::symptom, lead.strength, !cause.fallback,
                      lead.first.in_job_log);
  };
  if (weight(a) != weight(b)) return weight(a) > weight(b);
  if (clearly_before(a.first, b.first) || clearly_before(b.first, a.first)) return clearly_before(a.first, b.first);
  return firmer(scene, a, b);
}

/// Adds what another lead of the same cause knows.
void absorb(Lead& lead, Lead other) {
  const bool same_place = may_share_gpu(lead.subject, other.subject) &&
                          (!lead.subject.rank || !other.subject.rank || lead.subject.rank == other.subject.rank);
  const bool same_time = concurrent(lead, other) && other.strength != Role::notice;
  if (same_place && same_time) lead.subject.fill_from(other.subject);
  if (!same_place) lead.others.push_back(other.subject);
  lead.others.insert(lead.others.end(), other.others.begin(), other.others.end());
  lead.losses.insert(lead.losses.end(), other.losses.begin(), other.losses.end());
  if (!lead.hits) lead.hits = other.hits;
  if (other.strength != Role::notice) lead.echoed = std::max(lead.echoed, other.latest());
  if (other.tags.contains(Tag::driver_asks)) lead.tags.insert(Tag::driver_asks);
  if (same_time) {
    const bool rebooted = lead.tags.contains(Tag::rebooted);
    if (other.strength < lead.strength) other.tags.erase(Tag::unsure);
    lead.tags.merge(other.tags);
    if (!rebooted) lead.tags.erase(Tag::rebooted);
    lead.values.insert(lead.values.end(), other.values.begin(), other.values.end());
    lead.figures.merge(other.figures);
    if (same_place && other.strength >= lead.strength) lead.confidence = std::max(lead.confidence, other.confidence);
    if (!lead.time() && other.first.exact()) lead.first = other.first;
  } else if (const auto time = other.time(); time && same_place && !lead.run && !lead.tags.contains(Tag::recurs)) {
    lead.tags.insert(Tag::recurs);
    lead.details.push_back(fmt::format("It also happened at {}.", format_time(*time)));
  }
  for (auto& detail : other.details) {
    if (same_time && same_place) add_once(lead.details, detail);
  }
  for (auto& proof : other.evidence) {
    const auto same_line = [&](const Proof& known) {
      return known.line == proof.line && known.file == proof.file && known.metric == proof.metric &&
             (proof.line > 0 || known.means == proof.means);
    };
    if (lead.evidence.size() < kMostProofs && std::ranges::none_of(lead.evidence, same_line))
      lead.evidence.push_back(std::move(proof));
    if (!same_time || !same_place) break;
  }
}

void attach_addenda(Leads& leads) {
  std::multimap<std::pair<std::string_view, std::string_view>, const Lead*> addenda;
  for (const Lead& lead : leads) {
    if (lead.addendum)
      addenda.emplace(std::pair<std::string_view, std::string_view>(lead.subject.node, lead.subject.pci), &lead);
  }
  for (Lead& lead : leads) {
    for (auto [at, end] = addenda.equal_range({lead.subject.node, lead.subject.pci}); at != end && !lead.addendum;
         ++at) {
      const Lead& more = *at->second;
      const bool covers = !clearly_before(more.first, lead.first) && !clearly_before(lead.last, more.first);
      if (more.cause == lead.cause && more.run == lead.run && covers) absorb(lead, more);
    }
  }
  std::erase_if(leads, [](const Lead& lead) { return lead.addendum; });
}

/// Whether two incidents of one cause are one thing to the person who must act.
bool belong_together(const Scene& scene, const Incident& a, const Incident& b) {
  const Lead& first = a.root;
  const Lead& second = b.root;
  if ((first.strength == Role::notice) != (second.strength == Role::notice) && (first.run || second.run)) return false;
  // Each job or pod answers for its own faults.
  const auto work_of = [](const Lead& lead) {
    return lead.subject.job + std::string(capture(lead.values, Capture::pod));
  };
  if (!first.run && !second.run && first.owner == Owner::job && !work_of(first).empty() && !work_of(second).empty() &&
      work_of(first) != work_of(second))
    return false;
  if (scene.question.by_gpu && !may_share_gpu(first.subject, second.subject) &&
      (first.owner == Owner::hardware || (first.owner != Owner::job && !concurrent(first, second))))
    return false;
  if (a.run && b.run) return a.run == b.run;
  const bool at_once =
      concurrent(first, second) || (persists(scene, first) && persists(scene, second) && !first.subject.node.empty() &&
                                    first.subject.node == second.subject.node);
  if (first.run) return touch(scene, second, *first.run) != Touch::no && at_once;
  if (second.run) return touch(scene, first, *second.run) != Touch::no && at_once;
  if (!first.subject.program.empty() && first.subject.program == second.subject.program &&
      !scene.catalog.cause(first.cause).node_wide)
    return true;
  return may_share_gpu(first.subject, second.subject) ||
         (may_share_node(first.subject, second.subject) && first.strength != Role::notice && concurrent(first, second));
}

/// Leaves one consequence for each cause, and gives the root what they say of the remedy.
void tidy(const Scene& scene, Incident& incident) {
  Lead& root = incident.root;
  std::ranges::stable_sort(incident.consequences, [&](const Lead& a, const Lead& b) {
    return a.first.in_job_log != b.first.in_job_log ? a.first.in_job_log : firmer(scene, a, b);
  });
  Leads kept;
  for (Lead& lead : incident.consequences) {
    const bool same_gpu = may_share_gpu(root.subject, lead.subject);
    const bool current = !lead.tags.contains(Tag::rebooted) && !lead.tags.contains(Tag::recovered);
    for (const Tag tag : {Tag::needs_reboot, Tag::needs_reset, Tag::outputs_suspect, Tag::escalated}) {
      if (lead.tags.contains(tag) && current && (same_gpu || tag == Tag::needs_reboot)) root.tags.insert(tag);
    }
    if (lead.tags.contains(Tag::driver_asks)) root.tags.insert(Tag::driver_asks);
    root.echoed = std::max(root.echoed, lead.latest());
    if (lead.tags.contains(Tag::lags)) root.tags.insert({Tag::severe, Tag::holds_back});
    // The job's log may know the rank, or the very node, of a fault that its own source does not place.
    if (lead.run && !root.run && same_gpu && lead.strength == Role::fault && root.subject.node.empty())
      root.subject.node = lead.subject.node;
    const bool only_rank = lead.strength > Role::echo && lead.others.empty() && !lead.subject.node.empty();
    if (lead.run && !root.run && same_gpu && only_rank && !root.subject.rank) root.subject.rank = lead.subject.rank;
    const auto same_cause = std::ranges::find(kept, lead.cause, &Lead::cause);
    if (lead.cause == root.cause) {
      absorb(root, std::move(lead));
    } else if (same_cause != kept.end()) {
      absorb(*same_cause, std::move(lead));
    } else {
      kept.push_back(std::move(lead));
    }
  }
  incident.consequences = std::move(kept);
}

class Sorter {
 public:
  Sorter(const Scene& scene, Leads leads)
      : scene_(scene), question_(scene.question), leads_(std::move(leads)), causality_(scene, leads_) {}

  std::vector<Incident> incidents() && {
    const auto principal = principal_lead();
    std::map<std::size_t, Incident> by_root;
    for (std::size_t i = 0; i < leads_.size(); ++i) {
      const std::size_t root = causality_.root_of(i);
      Incident& incident = by_root[root];
      if (leads_[i].run && (!incident.run || leads_[i].run == scene_.focus)) incident.run = leads_[i].run;
      (i == root ? incident.root : incident.consequences.emplace_back()) = leads_[i];
    }
    std::vector<Incident> all;
    all.reserve(by_root.size());
    for (auto& [root, incident] : by_root) {
      if (!incident.run && incident.root.strength > Role::notice) incident.run = incident.root.hits;
      const bool hit_the_job = principal && causality_.root_of(*principal) == root;
      // What would only be noted by itself matters once it has done harm.
      const auto matters = [](const Lead& lead) { return lead.severity > Severity::info; };
      if (hit_the_job || std::ranges::any_of(incident.consequences, matters)) {
        incident.root.severity = std::max(incident.root.severity, Severity::ticket);
      }
      if (hit_the_job && !causality_.certain(*principal)) doubt(incident.root);
      const bool slows_the_job = !incident.run && scene_.focus && scene_.catalog.cause(incident.root.cause).slows &&
                                 touch(scene_, incident.root, *scene_.focus) == Touch::yes;
      if (slows_the_job && !scene_.focused()->failed) incident.run = scene_.focus;
      incident.answers = answers(incident, hit_the_job);
      all.push_back(std::move(incident));
      if (hit_the_job && all.back().answers) std::swap(all.front(), all.back());
      leads_first_ = leads_first_ || (hit_the_job && all.front().answers && all.front().run == scene_.focus &&
                                      stays_first(all.front()));
    }
    sort(all);
    return merged(std::move(all));
  }

 private:
  /// The lead of the job in question that says most about why it failed or is slow.
  [[nodiscard]] std::optional<std::size_t> principal_lead() const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < leads_.size(); ++i) {
      const Lead& lead = leads_[i];
      if (!lead.run || lead.run != scene_.focus || lead.strength == Role::notice) continue;
      if (!best || explains_job_better(scene_, lead, leads_[*best])) best = i;
    }
    return best;
  }

  static void doubt(Lead& root) {
    root.confidence = std::min(root.confidence, Confidence::medium);
    root.details.emplace_back("The input does not prove that this was on the job's GPU at the time of its failure.");
  }

  [[nodiscard]] bool answers(const Incident& incident, bool hit_the_job) const {
    const Lead& root = incident.root;
    const auto asked = [&](const Lead& lead) { return scene_.asks_about(lead.subject); };
    if (root.severity == Severity::info || !(asked(root) || std::ranges::any_of(root.others, [&](const Subject& other) {
                                               return scene_.asks_about(other);
                                             })))
      return false;
    if ((question_.job.empty() && !question_.of_command) || hit_the_job) return true;
    if (root.run && scene_.runs[*root.run].of_pods) return scene_.asks_about(scene_.runs[*root.run]);
    return scene_.focus && touch(scene_, root, *scene_.focus) != Touch::no;
  }

  /// A failed row in a listing that nobody asked about, and that nothing explains, gives way to a named fault.
  [[nodiscard]] bool stays_first(const Incident& incident) const {
    // Nor does a trend come before a graver fault, unless its job was asked about.
    const bool of_series = incident.root.of_series();
    if (!scene_.focused()->failed && question_.job.empty() && (of_series || !question_.symptom.empty())) return false;
    return incident.root.cause != CauseId::inconclusive || !question_.job.empty() || question_.of_command ||
           incident.root.first.in_job_log;
  }

  [[nodiscard]] bool fits_symptom(const Incident& incident) const {
    const auto fits = [&](const Lead& lead) { return scene_.fits_symptom(lead.cause); };
    return fits(incident.root) || std::ranges::any_of(incident.consequences, fits);
  }

  void sort(std::vector<Incident>& all) const {
    double latest = 0;
    for (const Incident& incident : all) {
      if (incident.answers) latest = std::max(latest, last_known(incident.root).value_or(0));
    }
    const auto weight = [&](const Incident& incident) {
      const Lead& root = incident.root;
      return std::tuple(incident.answers, root.cause != CauseId::inconclusive, fits_symptom(incident),
                        last_known(root).value_or(latest) > latest - kRecent, root.severity,
                        scene_.catalog.cause(root.cause).gravity);
    };
    std::stable_sort(all.begin() + (leads_first_ ? 1 : 0), all.end(), [&](const Incident& a, const Incident& b) {
      if (weight(a) != weight(b)) return weight(a) > weight(b);
      // Of one fault on several GPUs the first is the source; of its repeats, the latest is the one at hand.
      const auto order = [](const Lead& lead) {
        const double time = lead.first.earliest.value_or(lead.first.uptime.value_or(0));
        return std::tuple(lead.strength, lead.confidence, hours_lost(lead), std::floor(time / kDay),
                          lead.subject.names_gpu(), -time, -lead.first.line);
      };
      return order(a.root) > order(b.root);
    });
  }

  [[nodiscard]] std::vector<Incident> merged(std::vector<Incident> all) const {
    constexpr std::size_t kMostCompared = 64;
    std::vector<Incident> kept;
    std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> by_cause;  // And node; "" lists all.
    for (Incident& incident : all) {
      const std::string cause = incident.root.cause;
      const std::string node = incident.root.subject.node;
      std::optional<std::size_t> home;
      for (const auto* list : {&by_cause[{cause, node}], &by_cause[{cause, ""}]}) {
        for (std::size_t i = 0; !home && i < std::min(list->size(), kMostCompared); ++i) {
          const Incident& other = kept[(*list)[i]];
          const bool narrowed_out = other.answers && !scene_.asks_about(incident.root.subject);
          if (!narrowed_out && belong_together(scene_, other, incident)) home = (*list)[i];
        }
      }
      if (home) {
        Incident& into = kept[*home];
        if (concurrent(into.root, incident.root))
          std::ranges::move(incident.consequences, std::back_inserter(into.consequences));
        if (!into.run) into.run = incident.run;
        absorb(into.root, std::move(incident.root));
        continue;
      }
      by_cause[{cause, node}].push_back(kept.size());
      if (!node.empty()) by_cause[{cause, ""}].push_back(kept.size());
      kept.push_back(std::move(incident));
    }
    for (Incident& incident : kept) tidy(scene_, incident);
    return kept;
  }

  const Scene& scene_;
  const Question& question_;
  Leads leads_;
  Causality causality_;
  bool leads_first_ = false;  ///< What hit the job in question stands first, whatever its gravity.
};

}  // namespace

void settle(const Scene& scene, Leads& leads) {
  attach_addenda(leads);
  weigh_against_looks(scene, leads);
  set_history_aside(scene, leads);
}

std::vector<Incident> find_incidents(const Scene& scene, Leads leads) {
  settle(scene, leads);
  return Sorter(scene, std::move(leads)).incidents();
}

}  // namespace gpuwhy
