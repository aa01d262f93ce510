#include "store/heartbeat.h"

#include <fmt/core.h>

#include <array>

#include "store/rows.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kMostLines = 5000;
constexpr std::size_t kMostSlots = 128;
constexpr std::size_t kMostJobs = 100;
constexpr std::string_view kLineEnd = "¶";  // A record's text is of one line.

std::string text_in(const Record& record, std::string_view name) {
  static constexpr std::array<std::string_view, 8> kLong{"message", "means",    "summary", "advice",
                                                         "command", "captures", "image",   "problem"};
  return printable(printable(lookup(record.fields, name)).substr(0, has(kLong, name) ? 8192 : 256));
}

template <class Item>
void add_lines(std::string& text, const char* kind, const char* columns, const std::vector<Item>& items) {
  const auto names = split(columns, ",");
  for (const Item& item : items) {
    const Row row = row_of(item);
    Record record{kind};
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::string value = row[i].text();
      if (value.ends_with('\n')) value.pop_back();
      for (std::size_t at = 0; (at = value.find('\n', at)) != std::string::npos;) value.replace(at, 1, kLineEnd);
      record.set(names[i], value).set(names[i], row[i].number());
    }
    text += to_line(record);
  }
}

/// An empty item shows which of its cells are texts.
template <class Item>
Row row_in(const Record& record, const char* columns) {
  Row row = row_of(Item());
  for (auto cell = row.begin(); const auto name : split(columns, ",")) {
    std::string text = text_in(record, name);
    for (std::size_t at = 0; name == "advice" && (at = text.find(kLineEnd, at)) != std::string::npos;)
      text.replace(at, kLineEnd.size(), "\n");
    *cell = std::holds_alternative<std::string>(cell->value) ? Cell(text) : Cell(record.number(name));
    ++cell;
  }
  return row;
}

void read_head(const Record& record, Heartbeat& beat) {
  const auto revision = [&](const char* name) {
    return static_cast<double>(static_cast<std::int64_t>(std::clamp(record.number(name).value_or(0), 0.0, 1e15)));
  };
  FleetNode& node = beat.node;
  node.version = text_in(record, "version");
  node.driver = text_in(record, "driver");
  node.problem = text_in(record, "problem");
  beat.sent = record.number("sent");
  node.has_slurm = record.flag("slurm");
  node.step = std::clamp(record.number("step").value_or(30), 0.2, 10 * kMinute);
  beat.batch = {.spool = text_in(record, "spool"),
                .after = revision("after"),
                .upto = revision("upto"),
                .latest = revision("latest")};
}

void read_slot(const Record& record, FleetNode& node) {
  if (node.slots.size() == kMostSlots) return;
  Record& slot = node.slots.emplace_back(Record{"slot"});
  for (const char* name : {"index", "pci", "uuid", "model", "state", "job", "pod", "namespace", "user"})
    slot.set(name, text_in(record, name));
  if (node.model.empty()) node.model = slot.text("model");
  ++node.gpus;
  if (!workload_in(slot).empty()) ++node.busy;
}

void read_line(const Record& record, Heartbeat& beat) {
  Batch& batch = beat.batch;
  const bool is_its_own = record.text("node") == beat.node.name;
  if (record.kind == "slot") read_slot(record, beat.node);
  if (record.kind == "stay" && is_its_own) batch.stays.push_back(stay_in(row_in<Stay>(record, kStayColumns)));
  if (record.kind == "event" && is_its_own) batch.events.push_back(event_in(row_in<PastEvent>(record, kEventColumns)));
  if (record.kind == "incident" && is_its_own)
    batch.incidents.push_back(incident_in(row_in<PastIncident>(record, kIncidentColumns)));
  if (record.kind == "count") batch.counts.push_back(count_in(row_in<Count>(record, kCountColumns)));
  if (record.kind == "capture") batch.captures[text_in(record, "incident")] = printable(record.text("bundle"));
  if (record.kind == "ended" && beat.ended.size() < kMostJobs)
    beat.ended[text_in(record, "job")] = record.number("time").value_or(0);
  if (record.kind == "recovery" && record.number("began"))
    beat.resumes.push_back({*record.number("began"), record.number("ended")});
}

}  // namespace

std::string to_lines(const Heartbeat& beat) {
  const FleetNode& node = beat.node;
  const Batch& batch = beat.batch;
  Record head =
      Record{"heartbeat"}.set("version", node.version).set("driver", node.driver).set("problem", node.problem);
  head.set("slurm", node.has_slurm ? 1 : 0).set("step", node.step).set("spool", batch.spool).set("sent", beat.sent);
  std::string text = to_line(head.set("after", batch.after).set("upto", batch.upto).set("latest", batch.latest)) +
                     to_lines(node.slots);
  add_lines(text, "stay", kStayColumns, batch.stays);
  add_lines(text, "event", kEventColumns, batch.events);
  add_lines(text, "incident", kIncidentColumns, batch.incidents);
  add_lines(text, "count", kCountColumns, batch.counts);
  for (const auto& [id, bundle] : batch.captures)
    text += to_line(Record{"capture"}.set("incident", id).set("bundle", bundle));
  for (const auto& [job, time] : beat.ended) text += to_line(Record{"ended"}.set("job", job).set("time", time));
  for (const auto& resume : beat.resumes)
    text += to_line(Record{"recovery"}.set("began", resume.began).set("ended", resume.ended));
  return text;
}

Heartbeat parse_heartbeat(std::string_view text, const std::string& node) {
  if (static_cast<std::size_t>(std::ranges::count(text, '\n')) > kMostLines)
    throw std::invalid_argument(fmt::format("a heartbeat has {} lines at most", kMostLines));
  Heartbeat beat{{node}};
  std::size_t number = 0;
  for (const auto line : split(text, "\n")) {
    if (++number > 1 && line.empty()) continue;
    const auto record = parse_record(line);
    if (!record || (number == 1) != (record->kind == "heartbeat"))
      throw std::invalid_argument(
          fmt::format("line {} is not {}", number, number == 1 ? "a heartbeat" : "a record that may follow one"));
    if (record->version > kRecordVersion)
      throw std::invalid_argument("it is from a newer gpuwhy: upgrade the servers first");
    number == 1 ? read_head(*record, beat) : read_line(*record, beat);
  }
  return beat;
}

}  // namespace gpuwhy
