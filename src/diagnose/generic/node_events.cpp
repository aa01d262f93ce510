// The faults of a node that a signature names: one lead for each burst of one cause on one GPU.
#include <fmt/core.h>

#include <cmath>

#include "diagnose/leads/bursts.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kMostKindsQuoted = 4;
constexpr std::size_t kBurstsKept = 50;  // Of one cause on one GPU: the latest, and those in the time of the job.
constexpr double kBootTime = 5 * kMinute;

/// What else a node's log says of its faults: that they ended, were excused, or that the node started again.
class Aftercare {
 public:
  explicit Aftercare(const Scene& scene) : scene_(scene) {
    for (const Event& event : scene.evidence.events) {
      const Signature& meaning = scene.meaning(event);
      for (const auto& id : meaning.clears) clearing_[{id, event.subject.node}].push_back(&event);
      for (const auto& id : meaning.excuses) excused_.emplace(id, event.subject.node);
      if (event.kind == Kind::boot || event.kind == Kind::driver_load) starts_[node_key(event)].push_back(&event);
      if (meaning.flaps > 0 && !routine(event)) counts_[flap_key(event)] += event.count;
    }
  }

  [[nodiscard]] bool routine(const Event& event) const {
    if (excused_.contains({event.signature, event.subject.node})) return true;
    if (!has(scene_.meaning(event).tags, Tag::routine_at_boot)) return false;
    const auto just_started = [&](const Event* start) {
      const auto since = gap(moment_of(scene_, *start), moment_of(scene_, event, true));
      return since > -kMinute && since < kBootTime;
    };
    return event.last.uptime ? *event.last.uptime < kBootTime : any_start(event, just_started);
  }

  [[nodiscard]] bool flaps(const Event& event) const {
    const auto found = counts_.find(flap_key(event));
    return found != counts_.end() && found->second >= scene_.meaning(event).flaps;
  }

  [[nodiscard]] bool cleared(const Event& event) const {
    const auto found = clearing_.find({event.signature, event.subject.node});
    return found != clearing_.end() && std::ranges::any_of(found->second, [&](const Event* end) {
             return may_share_gpu(end->subject, event.subject) &&
                    end->get(Capture::device) == event.get(Capture::device) && follows(*end, event);
           });
  }

  [[nodiscard]] bool restarted_after(const Event& event) const {
    return any_start(event, [&](const Event* start) {
      return clearly_before(moment_of(scene_, event, true), moment_of(scene_, *start), true);
    });
  }

 private:
  [[nodiscard]] bool follows(const Event& later, const Event& event) const {
    const auto between = gap(moment_of(scene_, event, true), moment_of(scene_, later, true)).value_or(0);
    return between > 0 ||
           (between == 0 && later.source.input == event.source.input && later.last_line > event.last_line);
  }

  template <class Test>
  [[nodiscard]] bool any_start(const Event& event, Test test) const {
    const auto found = starts_.find(node_key(event));
    return found != starts_.end() && std::ranges::any_of(found->second, test);
  }

  static std::string flap_key(const Event& event) {
    const double day = std::floor(event.when.exact().value_or(event.when.uptime.value_or(0)) / kDay);
    return fmt::format("{} {} {} {}", node_key(event), event.signature, event.get(Capture::device), day);
  }

  const Scene& scene_;
  std::map<std::pair<std::string, std::string>, std::vector<const Event*>> clearing_;
  std::set<std::pair<std::string, std::string>> excused_;
  ByName<std::vector<const Event*>> starts_;
  ByName<std::int64_t> counts_;
};

Lead lead_from(const Scene& scene, const Burst& burst, const Aftercare& aftercare) {
  const auto weight = [&](const Event* event) {
    return std::pair(scene.meaning(*event).role, scene.meaning(*event).severity != Severity::info);
  };
  const Event& main = **std::ranges::max_element(burst, {}, weight);
  Lead lead = lead_of(scene, scene.meaning(main).cause, main);
  apply(scene.meaning(main), lead);
  lead.first = moment_of(scene, *burst.front());
  if (const auto nodes = expand_hosts(main.get(Capture::nodes)); !nodes.empty()) lead.subject.node = nodes.front();
  std::set<std::string> quoted;
  bool all_cleared = true;
  bool flaps = false;
  for (const Event* event : burst) {
    const Signature& meaning = scene.meaning(*event);
    if (const Moment end = moment_of(scene, *event, true); !clearly_before(end, lead.last)) lead.last = end;
    lead.subject.fill_from(event->subject);
    lead.tags.insert(meaning.tags.begin(), meaning.tags.end());
    if (meaning.severity) lead.severity = std::max(lead.severity, *meaning.severity);
    all_cleared = all_cleared && (meaning.severity == Severity::info || aftercare.cleared(*event));
    flaps = flaps || aftercare.flaps(*event);
    if (!quoted.insert(meaning.id.text() + std::string(event->get(Capture::code))).second ||
        lead.evidence.size() >= kMostKindsQuoted)
      continue;
    lead.values.insert(lead.values.end(), event->captures.begin(), event->captures.end());
    for (const Source& source : event->opening) lead.evidence.push_back(proof_of(scene, source, std::string(kOpening)));
    lead.evidence.push_back(proof_of(scene, *event));
  }
  if (const auto whose = main.get(Capture::whose); !whose.empty())
    lead.details.push_back(fmt::format("The GPU was in use by {}.", whose));
  if (const auto node = main.get(Capture::was_on); !node.empty())
    lead.details.push_back(fmt::format("The card was then in {}, at {}.", node, main.get(Capture::was_at)));
  if (scene.meaning(main).witness) {
    lead.subject.pid.reset();
    lead.subject.program.clear();
  }
  if (flaps) {
    lead.severity = scene.catalog.cause(lead.cause).severity;
    lead.details.emplace_back("It has happened several times in one day.");
  } else if (all_cleared && lead.severity != Severity::info) {
    lead.play_down("The log shows that it recovered.");
  }
  // A job that runs nvidia-smi as it starts, and then works, has had its GPUs.
  if (lead.first.line == 0 && burst.back()->after.steps > 2) lead.set_aside("The job went on after this.");
  if (all_cleared) lead.tags.insert(Tag::recovered);
  if (aftercare.restarted_after(*burst.back())) lead.tags.insert(Tag::rebooted);
  return lead;
}

bool during_focus(const Scene& scene, const Event& event) {
  const Run* run = scene.focused();
  const auto time = event.when.exact();
  return run != nullptr && time && run->end && *time <= *run->end + kHour &&
         *time >= run->last_progress.value_or(*run->end) - kHour;
}

}  // namespace

void node_events(const Scene& scene, Leads& leads) {
  const Aftercare aftercare(scene);
  std::map<std::pair<std::string_view, bool>, Burst> by_cause;
  for (const Event& event : scene.evidence.events) {
    const Signature& meaning = scene.meaning(event);
    if (meaning.about != About::node || meaning.role < Role::notice || aftercare.routine(event)) continue;
    if (event.count >= meaning.threshold) by_cause[{meaning.cause, meaning.role == Role::notice}].push_back(&event);
  }
  for (const auto& entry : by_cause) {
    const auto bursts = bursts_of(scene, entry.second);
    ByName<std::size_t> kept;
    for (auto burst = bursts.rbegin(); burst != bursts.rend(); ++burst) {
      const Event& first = *burst->front();
      const auto key = fmt::format("{} {} {}", node_key(first), gpu_key(first.subject), during_focus(scene, first));
      if (++kept[key] <= kBurstsKept) leads.push_back(lead_from(scene, *burst, aftercare));
    }
  }
}

}  // namespace gpuwhy
