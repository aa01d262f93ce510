#include "server/silence.h"

#include "catalog/wording.h"
#include "host/daemon.h"
#include "host/system.h"
#include "report/alerts.h"
#include "server/job_phases.h"

namespace gpuwhy {
namespace {

constexpr double kLate = 1.5;  // Heartbeats.
constexpr double kSilent = 3;

void open(Fleet& fleet, FleetStore& store, const std::string& cause, const FleetNode& node, std::size_t count,
          double now) {
  const FleetRule& rule = fleet.catalog.fleet.at(cause);
  const Captures values{
      {Capture::node, node.name}, {Capture::time, format_time(node.seen)}, {Capture::count, std::to_string(count)}};
  const PastIncident incident{name_for({node.name, cause, std::to_string(node.seen)}, 10),
                              {node.name},
                              {},
                              CauseName(cause),
                              "unknown",
                              "page",
                              "high",
                              fill_text(rule.summary, values),
                              fill_text(rule.advice, values),
                              CauseName(cause),
                              std::nullopt,
                              now};
  store.open_silence(incident, node.seen);
  log_line(alert_line(incident));
}

}  // namespace

void Silence::tend(Fleet& fleet, double now) {
  const auto store = fleet.pool.take();
  const double listening = store->pulse(now, kBreak);
  const auto late = store->late_nodes(now, kLate);
  const auto is_silent = [&](const FleetNode& node, double since) {
    return now - std::max(node.seen, since) > kSilent * node.step + kBreak + kStep;
  };
  const auto has_gone = [&](const FleetNode& node) { return is_silent(node, listening); };
  if (static_cast<double>(late.size()) >= fleet.catalog.fleet.at("fleet_unheard").at_least) {
    const Glance glance = store->glance(now);
    if (2 * std::ssize(late) > glance.total().nodes - glance.silent) {
      const bool is_open = !store->incidents({.open = true, .of_no_node = true}).items.empty();
      if (!is_open && std::ranges::any_of(late, has_gone))
        open(fleet, *store, "fleet_unheard", {.seen = now}, late.size(), now);
      cut_off_ = steady_seconds();
      may_be_cut_off_ = true;
      return;
    }
  }
  if (std::exchange(may_be_cut_off_, false)) store->close_silence("", now);
  for (const FleetNode& node : late) {
    if (!is_silent(node, std::max(listening, now - (steady_seconds() - cut_off_)))) continue;
    open(fleet, *store, "node_silent", node, 1, now);
    give_up_on(*store, node.name, now);
  }
}

}  // namespace gpuwhy
