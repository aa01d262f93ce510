// Faults that began with a version of the driver.
#include <cmath>
#include <set>

#include "diagnose/fleet/reviewing.h"
#include "diagnose/history/query.h"

namespace gpuwhy {
namespace {

constexpr double kTimesAsOften = 4;
constexpr double kByChance = 0.01;

/// Days on which a node had one cause, in a group of nodes and a time.
struct Tally {
  std::set<std::pair<std::string, double>> days;
  [[nodiscard]] double count() const { return static_cast<double>(days.size()); }
};

struct Onset {
  Tally before;
  Tally after;
  Tally elsewhere;  ///< On the nodes that lack this driver, since the first got it.
  std::set<std::string> nodes;
  double first = 0;
};

double days_between(double from, double to) {
  return to > from ? std::floor(to / kDay) - std::floor(from / kDay) + 1 : 0;
}

void judge(Reviewing& it, const std::string& driver, const ByName<DriverChange>& changes,
           const ByName<double>& known_since) {
  double days_before = 0;
  double days_after = 0;
  double start = it.now;
  for (const auto& [node, change] : changes) {
    const auto known = known_since.find(node);
    days_before +=
        days_between(std::max(known != known_since.end() ? known->second : it.now, it.now - kReviewed), *change.time);
    days_after += days_between(*change.time, it.now);
    start = std::min(start, *change.time);
  }
  std::set<std::string> others;
  for (const FleetNode& node : it.facts.nodes) {
    if (node.driver != driver && !changes.contains(node.name)) others.insert(node.name);
  }
  ByName<Onset> by_cause;
  for (const auto& faults : it.facts.faults) {
    const std::pair day(faults.gpu.node, std::floor(faults.last / kDay));
    Onset& onset = by_cause[faults.cause];
    if (const auto change = changes.find(faults.gpu.node); change == changes.end()) {
      if (faults.last >= start && others.contains(faults.gpu.node)) onset.elsewhere.days.insert(day);
    } else if (faults.first < change->second.time) {
      onset.before.days.insert(day);
    } else {
      if (onset.nodes.empty()) onset.first = faults.first;
      onset.after.days.insert(day);
      onset.nodes.insert(faults.gpu.node);
    }
  }
  const double days_elsewhere = static_cast<double>(others.size()) * days_between(start, it.now);
  for (const auto& [cause, onset] : by_cause) {
    if (days_before == 0 || static_cast<double>(onset.nodes.size()) < it.rule("began_with_driver").at_least) continue;
    const double usual =
        std::max((onset.before.count() + 0.5) / days_before, onset.elsewhere.count() / std::max(days_elsewhere, 1.0));
    if (onset.after.count() < kTimesAsOften * usual * days_after ||
        chance_of(onset.after.count(), usual * days_after) > kByChance)
      continue;
    Record values = Record()
                        .set(Capture::cause, cause)
                        .set(Capture::driver, driver)
                        .set(Capture::count, static_cast<double>(onset.nodes.size()));
    values.set(Capture::old, changes.at(*onset.nodes.begin()).from)
        .set(Capture::nodes, list_of({onset.nodes.begin(), onset.nodes.end()}));
    it.note("began_with_driver", values, nullptr, onset.first);
  }
}

}  // namespace

void driver_onsets(Reviewing& it) {
  ByName<DriverChange> latest;
  for (DriverChange& change : driver_changes_in(it.facts.resets_and_drivers)) {
    if (change.time) latest[change.node] = change;
  }
  ByName<ByName<DriverChange>> by_driver;
  for (const auto& [node, change] : latest) by_driver[change.to][node] = change;
  ByName<double> known_since;
  for (const Stay& stay : it.facts.stays) known_since.try_emplace(stay.subject.node, stay.first);
  for (const auto& [driver, changes] : by_driver) {
    if (static_cast<double>(changes.size()) >= it.rule("began_with_driver").at_least)
      judge(it, driver, changes, known_since);
  }
}

}  // namespace gpuwhy
