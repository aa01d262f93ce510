// The rank that the others wait for at every step. Its own timers are the longest, and its GPU is the busiest, since
// it never waits. The stages of a pipeline differ by design, so a rank is compared within its stage.
#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

constexpr double kLags = 1.2;          // Against its peers' median. Ranks of a healthy job differ by a few per cent.
constexpr double kLagsAtAnEnd = 1.4;   // Where it may be a pipeline's first or last stage.
constexpr double kSameMemory = 0.05;   // A rank that holds more or less has other work.
constexpr double kWorthAsking = 0.02;  // Of a step: a shorter timer cannot hold it back.
constexpr double kBusy = 90;

struct Member {
  int rank = 0;
  double value = 0;
  const Progress* log = nullptr;
  const Seat* seat = nullptr;
};

struct Lag {
  std::vector<Member> members;  ///< The worst first.
  double usual = 0;
  double widest = 0;  ///< The highest ratio, whether or not it lags.
};

/// `members` are in the order of their ranks.
Lag lag_among(const std::vector<Member>& members, std::optional<double> stages, int world) {
  std::map<int, std::vector<Member>> by_stage;
  for (const Member& member : members)
    by_stage[stages ? static_cast<int>(member.rank * std::min<double>(*stages, world) / world) : 0].push_back(member);
  Lag lag;
  for (const auto& [stage, peers] : by_stage) {
    std::vector<double> values;
    for (const Member& peer : peers) values.push_back(peer.value);
    const double usual = median(values);
    if (peers.size() < 2 || usual <= 0) continue;
    std::vector<Member> slow;
    std::ranges::copy_if(peers, std::back_inserter(slow), [&](const Member& it) { return it.value >= kLags * usual; });
    const double worst = std::ranges::max(values);
    lag.widest = std::max(lag.widest, worst / usual);
    if (slow.empty() || slow.size() > std::max<std::size_t>(1, peers.size() / 4)) continue;
    // It must stand clear of the rest, and not be the tail of a wide spread.
    std::erase_if(values, [&](double value) { return value >= kLags * usual; });
    if (worst - usual < 2.5 * (std::ranges::max(values) - usual)) continue;
    const bool in_a_block = slow.back().rank - slow.front().rank + 1 == std::ssize(slow);
    const bool at_an_end =
        in_a_block && (slow.front().rank == peers.front().rank || slow.back().rank == peers.back().rank);
    if (!stages && at_an_end && (slow.size() > 1 || worst < kLagsAtAnEnd * usual)) continue;
    std::ranges::sort(slow, std::greater{}, &Member::value);
    if (lag.members.empty() || worst / usual > lag.members.front().value / lag.usual) lag = {slow, usual, lag.widest};
  }
  return lag;
}

Lead lead_from(const Scene& scene, std::size_t index, double from, double to, double factor) {
  Lead lead = lead_in(scene, CauseId::straggler, index, from, to);
  lead.tags.insert(Tag::lags);
  slow_down(lead, factor, from, to);
  return lead;
}

/// True where the log has timers of several ranks, which then decide.
bool from_timers(const Scene& scene, std::size_t index, Inquiry& inquiry) {
  const Run& run = scene.runs[index];
  std::map<FieldName, std::map<int, Member>> timers;
  for (const Progress* log : run.progress) {
    for (const auto& [field, points] : log->fields) {
      if (!field.text().starts_with("work") || !log->subject.rank || points.size() < 3) continue;
      timers[field][*log->subject.rank] = {*log->subject.rank, median(part_of(points, 0.4, 1)), log};
    }
  }
  std::erase_if(timers, [](const auto& timer) { return timer.second.size() < 2; });
  if (timers.empty()) return false;
  const Pace& pace = run.pace;
  Lag worst;
  FieldName name;
  double widest = 1;
  std::size_t ranks = 0;
  for (const auto& [field, by_rank] : timers) {
    std::vector<Member> members;
    for (const auto& entry : by_rank) members.push_back(entry.second);
    const int world = std::max(run.world_size, members.back().rank + 1);
    const Lag lag = lag_among(members, run.setting(Kind::pipeline_stages), world);
    const auto excess = [](const Lag& it) { return it.members.empty() ? 0 : it.members.front().value - it.usual; };
    if (!lag.members.empty() && excess(lag) < kWorthAsking * pace.step_seconds.value_or(0)) continue;
    widest = std::max(widest, lag.widest);
    ranks = members.size();
    if (excess(lag) > excess(worst)) std::tie(worst, name) = std::pair<Lag, FieldName>(lag, field);
  }
  inquiry.refuted[CauseId::straggler] =
      fmt::format("the timers of {} ranks are within {:.0f}% of their peers'", ranks, 100 * (widest - 1));
  if (worst.members.empty()) return true;

  const Member& slowest = worst.members.front();
  const double from = pace.log != nullptr ? time_of(*pace.log, 0).value_or(0) : 0;
  const bool computes = name.text() != "work batch-generator" || !pace.step_seconds;
  const double factor =
      computes ? slowest.value / worst.usual
               : *pace.step_seconds / std::max(*pace.step_seconds - (slowest.value - worst.usual), worst.usual);
  Lead& lead = inquiry.leads.emplace_back(lead_from(scene, index, from, run.last_seen().value_or(from), factor));
  for (const Member& member : worst.members) blame(run, {member.rank}, lead);
  const auto timer = name.text().size() > 5 ? name.text().substr(5) : "compute";
  lead.evidence.push_back(proof_of(scene, *slowest.log, name,
                                   fmt::format("Rank {} takes {:.0f} ms for {}, against {:.0f} ms for its peers.",
                                               slowest.rank, 1000 * slowest.value, timer, 1000 * worst.usual)));
  return true;
}

void from_series(const Scene& scene, std::size_t index, Inquiry& inquiry) {
  constexpr std::size_t kFewestPeers = 4;
  const Run& run = scene.runs[index];
  const auto seats = seats_with(run, Field::utilisation);
  const auto lately = [](Samples samples) { return median(part_of(samples, 0.5, 1)); };
  if (run.serves || seats.size() < kFewestPeers || typical(seats, Field::utilisation, lately) < kBusy) return;
  for (const Seat* seat : seats) {
    if (seat->gpu->model != seats.front()->gpu->model || seat->gpu->share != seats.front()->gpu->share) return;
    inquiry.has_or_needs(scene.catalog.check(CheckId::activity), &seat->gpu->curves, seat->gpu->subject.node);
  }
  const bool ranked = std::ranges::all_of(seats, [](const Seat* seat) { return seat->rank.has_value(); });
  const double memory = typical(seats, Field::memory_used, lately);
  // A rank whose host holds it back is the other way round: the others spin in NCCL, and it alone shows gaps.
  for (const FieldName& field : {work_field(*seats.front()->gpu), FieldName(Field::utilisation)}) {
    const bool by_gaps = field == Field::utilisation;
    std::vector<Member> members;
    for (const Seat* seat : seats) {
      const double level = lately((*seat)[field]);
      if (level <= 0 || lately((*seat)[Field::utilisation]) < kIdlePercent) continue;
      members.push_back(
          {ranked ? *seat->rank : static_cast<int>(members.size()), by_gaps ? 1 / level : level, nullptr, seat});
    }
    if (members.size() < kFewestPeers) continue;
    std::ranges::sort(members, {}, &Member::rank);
    const Lag lag = lag_among(members, run.setting(Kind::pipeline_stages), members.back().rank + 1);
    if (lag.widest > 0) {
      inquiry.refuted.try_emplace(CauseId::straggler,
                                  fmt::format("no GPU of {} works over {:.0f}% harder than its peers", members.size(),
                                              100 * (lag.widest - 1) + 0.5));
    }
    if (lag.members.empty()) continue;
    const Member& slowest = lag.members.front();
    const Seat& seat = *slowest.seat;
    if (std::abs(lately(seat[Field::memory_used]) - memory) > kSameMemory * memory) continue;
    // It began where the GPU last looked like its peers.
    const Seat& peer =
        *std::ranges::min(members, {}, [&](const Member& it) { return std::abs(it.value - lag.usual); }).seat;
    double start = 0.5;
    const auto ratio = [&](double at) {
      const double own = median(part_of(seat[field], at - 0.1, at));
      const double peers = median(part_of(peer[field], at - 0.1, at));
      return by_gaps ? peers - kLags * own : own - kLags * peers;
    };
    while (start > 0.05 && ratio(start) > 0) start -= 0.1;
    const double from = part_of(seat[field], std::max(0.0, start), 1).front().time;
    Lead& lead = inquiry.leads.emplace_back(lead_from(scene, index, from, seat.to, slowest.value / lag.usual));
    lead.confidence = run.basis >= Run::Basis::log && field != Field::power ? Confidence::medium : Confidence::low;
    for (const Member& member : lag.members) point_at(lead, *member.seat);
    const auto shown = [&](double value) { return reading_of(field, by_gaps ? 1 / value : value); };
    lead.evidence = {
        proof_of(scene, seat, field,
                 fmt::format("{} {}: {}.", seat.gpu->name(),
                             by_gaps ? "alone has gaps between its kernels" : "never waits", shown(slowest.value))),
        proof_of(scene, peer, field,
                 fmt::format("The job's {} other GPUs wait for it in every step: {}.",
                             members.size() - lag.members.size(), shown(lag.usual)))};
    return;
  }
}

}  // namespace

void laggard(const Scene& scene, Inquiry& inquiry) {
  for (std::size_t index = 0; index < scene.runs.size(); ++index) {
    if (!from_timers(scene, index, inquiry)) from_series(scene, index, inquiry);
  }
}

}  // namespace gpuwhy
