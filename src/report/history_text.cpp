#include <fmt/format.h>

#include <set>

#include "report/phrases.h"
#include "report/terminal.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kAfterTime = 20;

class HistoryText {
 public:
  HistoryText(const HistoryView& found, const TextStyle& style) : found_(found), verbose_(style.verbose), page_(style) {
    for (const PastEvent& event : found.events) nodes_.insert(event.subject.node);
    for (const Stay& stay : found.stays) nodes_.insert(stay.subject.node);
  }

  std::string write() {
    page_.wrap(headline(), Ink::bold).end();
    if (!found_.by_program)
      section(found_.about.empty() ? "GPUs" : "Where it has been", found_.stays, 16, &HistoryText::stay);
    section("Programs that faulted", found_.programs, found_.by_program ? 20 : 5, &HistoryText::program);
    section("Incidents", found_.incidents, 8, &HistoryText::incident);
    section("Events", found_.events, 12, &HistoryText::event);
    section("Resets", found_.resets, 5, &HistoryText::reset);
    section("Driver changes", found_.driver_changes, 5, &HistoryText::change);
    std::vector<CounterTrend> trends = found_.trends;
    std::erase_if(trends, [](const CounterTrend& it) { return quantile(it.points, 1) == 0; });
    section("Counters", trends, 12, &HistoryText::trend);
    if (left_out_ > 0) page_.end().put(fmt::format("{} more with --verbose", left_out_), Ink::dim).end();
    return page_.text();
  }

 private:
  [[nodiscard]] std::string headline() const {
    std::int64_t faults = 0;
    std::map<std::string, const PastEvent*> latest;
    std::set<std::string> gpus;
    std::set<std::string> whose;
    for (const PastEvent& event : found_.events) {
      if (event.cause.empty()) continue;
      // One fault prints several lines.
      const PastEvent* before = std::exchange(latest[event.subject.node + event.subject.pci], &event);
      const bool other_process =
          before != nullptr && before->subject.pid && event.subject.pid && before->subject.pid != event.subject.pid;
      const bool at_once =
          before != nullptr && (event.first ? event.first < before->latest() + kMinute
                                            : event.first_uptime < before->last_uptime.value_or(0) + kMinute);
      if (other_process || !at_once) ++faults;
      if (event.subject.names_gpu())
        gpus.insert(event.subject.uuid.empty() ? event.subject.node + event.subject.pci : event.subject.uuid);
      if (!event.workload.name().empty()) whose.insert(event.workload.name());
    }
    const std::string subject = found_.about.empty() ? "The history" : found_.about;
    if (found_.by_program && found_.events.empty())
      return "No such program has a fault on record. A program is known only where the agent saw its process.";
    if (faults == 0 && found_.incidents.empty()) return subject + " has no fault on record.";
    const auto open = std::ranges::count_if(found_.incidents, [](const PastIncident& it) { return !it.closed; });
    std::string text = fmt::format("{} has {}", subject, counted(faults, "fault"));
    if (found_.by_program || gpus.size() > 1) text += " on " + counted(std::ssize(gpus), "GPU");
    if (!whose.empty()) text += ", under " + list_of({whose.begin(), whose.end()}, 3);
    if (!found_.incidents.empty())
      text += fmt::format("; {}, {} open", counted(std::ssize(found_.incidents), "incident"), open);
    return text + '.';
  }

  /// The latest come last, and are the ones that are shown.
  template <class Item>
  void section(std::string_view title, const std::vector<Item>& items, std::size_t most,
               void (HistoryText::*put)(const Item&)) {
    const std::size_t skipped = verbose_ ? 0 : items.size() - std::min(items.size(), most);
    left_out_ += skipped;
    if (!items.empty()) page_.heading(title);
    for (const Item& item : std::span(items).subspan(skipped)) (this->*put)(item);
  }

  [[nodiscard]] std::string when(std::optional<double> time) const {
    return time ? minute_of(*time + found_.zone * kMinute) : "no date";
  }
  Page& row(std::optional<double> time) { return page_.tab(2).put(when(time), Ink::dim).tab(kAfterTime); }

  [[nodiscard]] std::string place(const Subject& gpu) const {
    const std::string name = gpu.gpu ? fmt::format("GPU {}", *gpu.gpu) : gpu.pci;
    return name.empty() ? gpu.node : (nodes_.size() > 1 ? name + " on " + gpu.node : name);
  }

  void stay(const Stay& it) {
    page_.tab(2).fit(facts_line({place(it.subject), it.subject.pci, it.subject.uuid, it.model})).end();
    if (verbose_ || !found_.about.empty())
      page_.tab(4)
          .fit(facts_line({it.subject.node + " from " + when(it.first) + " to " + when(it.last),
                           it.serial.empty() ? "" : "serial " + it.serial,
                           it.driver.empty() ? "" : "driver " + it.driver}),
               Ink::dim)
          .end();
  }

  void program(const ProgramFaults& it) {
    std::vector<std::string> places;
    std::ranges::transform(it.gpus, std::back_inserter(places), [&](const Subject& gpu) { return place(gpu); });
    page_.tab(2)
        .put(it.workload.program() + "  ", Ink::dim)
        .fit(facts_line({it.workload.user, it.workload.image, it.workload.command}))
        .end();
    page_.tab(14)
        .wrap(fmt::format(
            "{} (Xid {}) on {}{}", counted(it.faults, "fault"), fmt::join(it.xids, ", "), list_of(places),
            it.gpus.size() > 1 ? ": the fault follows the program" : (it.faults > 1 ? ", and on no other" : "")))
        .end();
  }

  void incident(const PastIncident& it) {
    row(it.opened).put(it.severity + " · ", it.closed ? Ink::dim : Ink::red).wrap(it.summary).end();
    const std::string state = it.closed ? "cleared after " + format_duration(*it.closed - it.opened) : "open";
    page_.tab(kAfterTime)
        .put(facts_line({state, it.workload.name()}) + "  ", Ink::dim)
        .put("gpuwhy diagnose --incident " + it.id, Ink::command)
        .end();
  }

  void event(const PastEvent& it) {
    std::string what = it.means.empty() ? it.message : it.means;
    if (what.ends_with('.')) what.pop_back();
    if (it.count > 1) what += fmt::format(" ×{}", grouped(static_cast<double>(it.count), 0));
    row(it.first)
        .fit(facts_line({place(it.subject), what, it.workload.name(), it.workload.empty() ? it.subject.program : "",
                         it.quiet ? "during upkeep" : "", it.origin == Origin::text ? "imported" : ""}))
        .end();
    if (verbose_) page_.tab(kAfterTime).put(it.message, Ink::dim).end();
  }

  void reset(const PastEvent& it) { row(it.first).fit(facts_line({place(it.subject), it.message})).end(); }
  void change(const DriverChange& it) { row(it.time).fit(facts_line({it.node, it.from + " to " + it.to})).end(); }

  void trend(const CounterTrend& it) {
    const auto stay = std::find_if(found_.stays.rbegin(), found_.stays.rend(),
                                   [&](const Stay& known) { return known.subject.uuid == it.uuid; });
    const Point& first = it.points.front();
    const Point& last = it.points.back();
    page_.tab(2)
        .put((stay != found_.stays.rend() ? place(stay->subject) : it.uuid) + ' ')
        .tab(kAfterTime)
        .put(it.field + ' ')
        .tab(kAfterTime + 25);
    page_.put(grouped(last.value, 0));
    if (it.points.size() > 1)
      page_.put(fmt::format(", from {} on {}  ", grouped(first.value, 0), when(first.time).substr(0, 10)))
          .put(sparkline(it.points), Ink::command);
    page_.end();
  }

  const HistoryView& found_;
  bool verbose_;
  Page page_;
  std::set<std::string> nodes_{found_.here};
  std::size_t left_out_ = 0;
};

}  // namespace

std::string to_text(const HistoryView& found, const TextStyle& style) { return HistoryText(found, style).write(); }

}  // namespace gpuwhy
