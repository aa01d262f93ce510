// A GPU's life, or a node's or a program's.
#include <fmt/format.h>

#include "report/fleet_parts.h"
#include "report/phrases.h"

namespace gpuwhy {
namespace {

using namespace html;

constexpr std::size_t kMostEvents = 100;
constexpr std::size_t kMostMarks = 30;

/// What happened, with the latest first.
std::vector<PastEvent> happenings(const HistoryView& found) {
  std::vector<PastEvent> all = found.events;
  all.insert(all.end(), found.resets.begin(), found.resets.end());
  for (const DriverChange& change : found.driver_changes)
    all.push_back({.subject = {change.node},
                   .kind = Kind::driver_load,
                   .means = "From " + change.from + " to " + change.to + '.',
                   .first = change.time,
                   .last = change.time});
  std::ranges::stable_sort(all, std::greater(), &PastEvent::latest);
  return all;
}

std::string label_of(const PastEvent& event) {
  if (event.xid) return fmt::format("Xid {}", *event.xid);
  return event.is_reset() ? "Reset" : (event.kind == Kind::driver_load ? "Driver" : event.cause.text());
}

std::string chart_of(const HistoryView& found, const std::vector<PastEvent>& all) {
  Timeline chart;
  for (const CounterTrend& trend : found.trends) {
    if (trend.points.size() > 1 && trend.field != "needs_reset")
      chart.panels.push_back({trend.field, "", {{"this GPU", Timeline::Role::sibling, trend.points}}});
  }
  for (std::size_t i = std::min(all.size(), kMostMarks); i-- > 0;) {
    const auto same = [&](const PastIncident& incident) {
      return incident.severity == "page" && incident.cause == all[i].cause;
    };
    if (all[i].first)
      chart.marks.push_back({*all[i].first, label_of(all[i]), "", std::ranges::any_of(found.incidents, same)});
  }
  return R"(<div class="unlisted">)" + timeline(chart) + "</div>";
}

}  // namespace

std::string to_fragment(const HistoryView& found) {
  const bool one_card = !found.stays.empty() && found.about.starts_with("GPU");
  const auto all = happenings(found);
  Cells facts{counted(std::ssize(found.events), "event"), counted(std::ssize(found.incidents), "incident"),
              counted(std::ssize(found.resets), "reset")};
  if (one_card) {
    const Stay& card = found.stays.back();
    facts.insert(facts.begin(), {escaped(card.model), element("code", "", card.subject.uuid),
                                 card.serial.empty() ? "" : "serial " + escaped(card.serial)});
  }
  const auto events = rows_of(
      all,
      [](const PastEvent& event) -> Cells {
        return {moment(event.first),
                element("b", "name", label_of(event)),
                escaped(event.means) + (event.message == event.means ? "" : element("span", "place", event.message)),
                grouped(static_cast<double>(event.count), 0),
                node_link(event.subject.node) + ' ' + gpu_link(event.subject),
                job_link(event.workload)};
      },
      kMostEvents);
  const auto programs = rows_of(
      found.programs,
      [](const ProgramFaults& program) -> Cells {
        return {link("history?program=", program.workload.program(), program.workload.command),
                escaped(program.workload.user), std::to_string(program.faults), std::to_string(program.gpus.size()),
                moment(program.last)};
      },
      kMostEvents);
  const auto stays = rows_of(found.stays, [](const Stay& stay) -> Cells {
    return {node_link(stay.subject.node), gpu_link(stay.subject), element("code", "", stay.subject.pci),
            escaped(stay.driver), moment(stay.first)};
  });
  const std::vector incidents(found.incidents.rbegin(), found.incidents.rend());
  return heading(found.about.empty() ? "History" : found.about, facts) + (one_card ? chart_of(found, all) : "") +
         section("Incidents", incidents_table(incidents)) +
         section(all.size() > kMostEvents ? fmt::format("The latest {} events", kMostEvents) : "Events",
                 table({"When", "What", "Meaning", "#Lines", "Where", "Hit"}, events, "No fault is on record.")) +
         section("Programs that faulted", table({"Command", "User", "#Faults", "#GPUs", "Last"}, programs)) +
         section(one_card ? "Where it has been" : "Cards", table({"Node", "GPU", "Address", "Driver", "Since"}, stays));
}

}  // namespace gpuwhy
