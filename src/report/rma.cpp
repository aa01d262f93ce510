#include <fmt/format.h>

#include "report/html_page.h"
#include "report/phrases.h"
#include "report/terminal.h"

namespace gpuwhy {
namespace {

using Cells = std::vector<std::string>;

std::string title_of(const RmaCase& it) {
  const std::string serial = it.gpu.text("serial");
  return fmt::format(
      "{} {}", it.gpu.text("model").empty() ? "GPU" : it.gpu.text("model"),
      serial.empty() ? it.gpu.text(it.gpu.text("uuid").empty() ? "pci" : "uuid") : "with serial " + serial);
}

std::string verdict_of(const RmaCase& it) {
  const auto count = [&](bool of_nvidia, std::optional<bool> met) {
    return std::ranges::count_if(it.criteria,
                                 [&](const Criterion& one) { return one.of_nvidia == of_nvidia && one.met == met; });
  };
  if (count(true, true) > 0)
    return "It meets NVIDIA's criteria for a replacement. The vendor confirms that with NVIDIA's field diagnostic.";
  const std::string opening = count(true, false) > 0
                                  ? "It meets none of NVIDIA's criteria for a replacement that could be read."
                                  : "NVIDIA's criteria for a replacement could not be read from it.";
  return opening + (count(false, true) > 0 ? " Its record supports a case: ask the vendor for the field diagnostic."
                                           : " Nothing else here supports a case.");
}

std::string state_of(const Criterion& it) { return it.met ? (*it.met ? "met" : "not met") : "unknown"; }

std::string plain_table(const Cells& head, const std::vector<Cells>& rows) {
  const auto row = [](const char* name, const Cells& cells) {
    std::string text = "<tr>";
    for (const auto& cell : cells)
      text += fmt::format("<{0}>{1}</{0}>", name, html::escaped(cell.empty() ? "–" : cell));
    return text + "</tr>\n";
  };
  if (rows.empty()) return html::element("p", "", "None is on record.");
  std::string text = "<table class=\"plain\">" + (head.empty() ? "" : row("th", head));
  for (const Cells& cells : rows) text += row("td", cells);
  return text + "</table>\n";
}

std::string criteria_of(const RmaCase& it, bool of_nvidia) {
  std::vector<Cells> rows;
  for (const Criterion& one : it.criteria) {
    if (one.of_nvidia == of_nvidia) rows.push_back({state_of(one), one.text, one.detail});
  }
  return plain_table({}, rows);
}

std::string comparison_of(const RmaCase& it) {
  static constexpr std::array<std::pair<Field, const char*>, 10> kColumns{
      {{Field::ecc_uncorrected_ever, "Uncorrectable"},
       {Field::ecc_corrected_ever, "Corrected"},
       {Field::remapped_rows, "Rows remapped"},
       {Field::retired_double, "Pages retired"},
       {Field::repair_pending, "Repair pending"},
       {Field::repair_failed, "Repair failed"},
       {Field::replays, "PCIe replays"},
       {Field::link_width, "PCIe lanes"},
       {Field::nvlinks_up, "NVLinks"},
       {Field::temperature, "°C"}}};
  Records cards = it.siblings;
  cards.insert(cards.begin(), it.gpu);
  Cells head{"GPU"};
  std::vector<Cells> rows;
  for (const Record& card : cards) rows.push_back({card.text("pci") + (rows.empty() ? " (this one)" : "")});
  for (const auto& column : kColumns) {
    if (std::ranges::none_of(cards, [&](const Record& card) { return card.number(column.first).has_value(); }))
      continue;
    head.emplace_back(column.second);
    for (std::size_t i = 0; i < cards.size(); ++i) rows[i].push_back(cards[i].text(column.first));
  }
  return plain_table(head, rows);
}

std::string events_of(const std::vector<PastEvent>& events, bool are_resets) {
  constexpr std::size_t kMost = 200;
  std::vector<Cells> rows;
  for (const PastEvent& event : std::span(events).last(std::min(events.size(), kMost))) {
    const std::string time = event.first ? second_of(*event.first) : "no date";
    const std::string outcome(capture(event.captures, Capture::outcome));
    rows.push_back(
        are_resets
            ? Cells{time, outcome.empty() ? "done" : outcome, std::string(capture(event.captures, Capture::xids))}
            : Cells{time, event.xid ? std::to_string(*event.xid) : "", std::to_string(event.count), event.message});
  }
  return plain_table(are_resets ? Cells{"UTC", "Outcome", "Xids before it"} : Cells{"UTC", "Xid", "Lines", "Message"},
                     rows) +
         (events.size() > kMost
              ? html::element("p", "", fmt::format("The {} before these are in rma.json.", events.size() - kMost))
              : "");
}

}  // namespace

std::string to_html(const RmaCase& it) {
  std::vector<Cells> identity;
  for (const auto& [name, field] :
       {std::pair("Model", "model"), std::pair("Serial", "serial"), std::pair("UUID", "uuid"),
        std::pair("VBIOS", "vbios"), std::pair("PCI address", "pci")})
    identity.push_back({name, it.gpu.text(field)});
  identity.insert(identity.end(), {{"Driver", it.driver}, {"Node", it.node}, {"Written", second_of(it.time) + " UTC"}});
  std::vector<Cells> counters;
  for (const CounterTrend& trend : it.past.trends) {
    const Point& first = trend.points.front();
    if (quantile(trend.points, 1) > 0)
      counters.push_back({trend.field, grouped(first.value, 0) + " on " + minute_of(first.time),
                          grouped(trend.points.back().value, 0) + " on " + minute_of(trend.points.back().time),
                          sparkline(trend.points)});
  }
  std::vector<Cells> stays;
  for (const Stay& stay : it.past.stays)
    stays.push_back({stay.subject.node, stay.subject.pci, minute_of(stay.first), minute_of(stay.last), stay.driver});
  std::string files;
  for (const auto* list : {&it.files, &it.gaps}) {
    for (const auto& line : *list) files += html::element("li", "", line);
  }
  return html::page(
      "RMA: " + title_of(it),
      html::element("h1", "", title_of(it)) + html::element("p", "", verdict_of(it)) +
          html::section("The card", plain_table({}, identity)) +
          html::section("NVIDIA's criteria", criteria_of(it, true)) +
          html::section("What else supports a case", criteria_of(it, false)) +
          html::section("Beside its siblings", comparison_of(it)) +
          html::section("Xids and faults", events_of(it.past.events, false)) +
          html::section("Resets", events_of(it.past.resets, true)) +
          html::section("ECC errors and repairs over time",
                        plain_table({"Counter", "First", "Last", "Course"}, counters)) +
          html::section("Where it has been", plain_table({"Node", "Slot", "From", "To", "Driver"}, stays)) +
          html::section("In the archive", html::list("ul", files)));
}

std::string to_text(const RmaCase& it, const TextStyle& style) {
  Page page(style);
  page.wrap(title_of(it), Ink::bold).end().wrap(verdict_of(it)).end();
  for (const bool of_nvidia : {true, false}) {
    page.heading(of_nvidia ? "NVIDIA's criteria" : "What else supports a case");
    for (const Criterion& one : it.criteria) {
      if (one.of_nvidia == of_nvidia)
        page.tab(2)
            .put(state_of(one), one.met == true ? Ink::red : Ink::dim)
            .tab(11)
            .wrap(one.text + ": " + one.detail)
            .end();
    }
  }
  page.end()
      .wrap(fmt::format("On record: {} and {}.", counted(std::ssize(it.past.events), "event"),
                        counted(std::ssize(it.past.resets), "reset")))
      .end();
  for (const auto& gap : it.gaps) page.wrap(gap, Ink::yellow).end();
  return page.text();
}

}  // namespace gpuwhy
