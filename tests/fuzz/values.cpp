// The small parsers: flags, names, times, records and heartbeats.
#include <fmt/format.h>

#include <cmath>

#include "cli/flag_values.h"
#include "fuzz/target.h"
#include "host/http.h"
#include "host/secrets.h"
#include "read/line.h"
#include "store/heartbeat.h"

namespace gpuwhy::fuzz {
namespace {

void check_names(const std::string& text) {
  const auto hosts = expand_hosts(text);
  for (const auto& host : hosts) require(!host.empty() && short_host(host) == host, "a list gives host names", host);
  require(hosts.size() <= kMostHosts + text.size(), "a list of hosts stops");
  const std::string pci = normal_pci(text);
  require(normal_pci(pci) == pci, "an address has one normal form", pci);
  pci_from_bus_id(text);
}

void check_times(const std::string& text) {
  if (const auto stamp = parse_stamp(text)) {
    require(stamp->seconds >= 0, "a stamp is after 1970");
    const auto again = parse_stamp(format_time(stamp->seconds));
    require(stamp->seconds > 2e11 || (again && again->seconds == std::floor(stamp->seconds)), "a time is read back");
    require(with_year_before(*stamp, kNow).seconds <= kNow, "a year is not in the future");
  }
  if (const auto elapsed = parse_elapsed(text)) require(*elapsed >= 0, "no job has run for less than no time");
  accepts<UsageError>([&] { require(span_flag("--span", text).value_or(1) > 0, "a span is positive"); });
  accepts<UsageError>(
      [&] { require(std::abs(zone_flag("--zone", text).value_or(0)) < 15 * 60, "a zone is on earth"); });
  accepts<UsageError>([&] {
    require(time_flag("--since", text, false).value_or(Stamp()).seconds >= 0, "a flag's time is after 1970");
  });
}

void check_text(const std::string& text) {
  require_plain(printable(text));
  require(printable(printable(text)) == printable(text), "what is printable stays as it is");
  require(from_base64(to_base64(text)) == text, "base64 is read back");
  from_base64(text);
  to_bytes(text);
  const std::string plain = plain_text(text);
  const Line line = parse_line(routes().catalog.prefixes, plain, 1);
  require(contains(plain, line.message) && line.repeats > 0, "a message is part of its line");
  require(url_word(text).find_first_of("/?#& \r\n") == std::string::npos, "a word of a URL is one word",
          url_word(text));
  // To make a client connects to nothing.
  accepts<ServerError>([&] { const HttpClient client({text.starts_with("https") ? "" : text}); });
}

void flag_values(std::string_view bytes) {
  const std::string text(bytes);
  check_names(text);
  check_times(text);
  check_text(text);
  for (const auto flag :
       {&InputFlags::node, &InputFlags::gpu, &InputFlags::until, &InputFlags::price, &InputFlags::checkpoint_every}) {
    InputFlags flags;
    flags.*flag = text;
    accepts<UsageError>([&] {
      const Question question = question_of(flags);
      require(flags.gpu.empty() || gpu_named(question.gpu).names_gpu(), "a GPU that is accepted has a name");
      require(std::isfinite(question.prices.usual.value_or(0)), "a price is a number");
    });
  }
}

void record_lines(std::string_view bytes) {
  for (const Record& record : parse_records(bytes)) {
    const std::string line = to_line(record);
    require_json(line);
    require_plain(line);
    const Records again = parse_records(line);
    require(again.size() == 1 && to_line(again.front()) == line, "a record is read back", line);
    const Points points = points_of(record);
    require(std::ranges::is_sorted(points, {}, &Point::time), "points are in order");
  }
}

void heartbeats(std::string_view bytes) {
  Heartbeat beat;
  if (!accepts<std::invalid_argument>([&] { beat = parse_heartbeat(bytes, "gpu-01"); })) return;
  const std::string lines = to_lines(beat);
  require_plain(lines);
  const Batch& batch = beat.batch;
  const Batch again = parse_heartbeat(lines, "gpu-01").batch;
  require(again.events.size() == batch.events.size() && again.incidents.size() == batch.incidents.size() &&
              again.stays.size() == batch.stays.size() && again.upto == batch.upto && again.spool == batch.spool,
          "a heartbeat is read back", lines);
  const auto is_its_own = [](const auto& row) { return row.subject.node == "gpu-01"; };
  require(std::ranges::all_of(batch.events, is_its_own) && std::ranges::all_of(batch.incidents, is_its_own) &&
              std::ranges::all_of(batch.stays, is_its_own),
          "a node speaks only of itself");
}

}  // namespace

Targets value_targets() { return {{"values", flag_values}, {"record", record_lines}, {"heartbeat", heartbeats}}; }

}  // namespace gpuwhy::fuzz
