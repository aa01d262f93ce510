// What is read on a node: the kernel's log, /proc and /sys, NVML's records, and the journal.
#include <fmt/core.h>

#include <array>
#include <filesystem>

#include "agent/metrics_page.h"
#include "diagnose/analysis.h"
#include "fuzz/target.h"
#include "host/files.h"
#include "host/log_follower.h"
#include "read/read.h"
#include "recover/automation.h"
#include "recover/choice.h"
#include "recover/live/journal_file.h"
#include "recover/plan.h"
#include "report/alerts.h"
#include "report/render.h"
#include "store/heartbeat.h"

namespace gpuwhy::fuzz {
namespace {

Node scratch_node() { return {.root = {scratch()}, .name = "gpu-01", .prefixes = routes().catalog.prefixes}; }

KernelLines kernel_lines_in(std::string_view text) {
  KernelLines lines;
  if (text.starts_with('{')) {
    programs_print(text);
    accepts<ReadError>([&] { lines = lines_of_journal(scratch_node(), {}, 1); });
  }
  for (const KernelLines& more : {lines_of_ring(text), lines_of_file(std::string(text), scratch_node())}) {
    if (lines.empty()) lines = more;
  }
  return lines;
}

/// Each piece is a minute of NVML's records, or of the kernel's log in one of its three forms.
void agent_watch(std::string_view bytes) {
  Watch watch(routes(), scratch_node(), "boot", kNow - kDay);
  watch.take_survey({});
  double now = kNow;
  for (const auto piece : pieces_of(bytes)) {
    if (piece.starts_with(kRecordStart)) {
      Records records = parse_records(piece);
      // They come from gpuwhy's own worker, which counts no further.
      std::erase_if(records, [](const Record& record) { return record.number("count") > 64; });
      watch.take_nvml(records, now);
    } else {
      watch.take_events(watch.events_in(kernel_lines_in(piece)), now);
    }
    watch.sample(now);
    for (const PastIncident& incident : watch.judge(now += kMinute)) {
      require_json(to_webhook(incident));
      require_json(to_alertmanager(incident, now));
    }
    watch.keep_captures(now);
  }
  require_plain(metrics_page(watch, {}, routes().catalog, now));
  const Heartbeat beat{.batch = {watch.take_changes()}};
  require(parse_heartbeat(to_lines(beat), "gpu-01").batch.events.size() == beat.batch.events.size(),
          "a server takes what an agent has kept");
}

/// The first piece is the place that an agent left, and the second its log.
void followed_log(std::string_view bytes) {
  const auto pieces = pieces_of(bytes);
  const std::string path = scratch() + "/followed/kern.log";
  const std::string text = std::string(pieces.back()) + '\n';
  put_file(path, text);
  LogFollower follower(path, std::string(pieces.front()));
  std::string all;
  for (std::string more; !(more = follower.read(1 << 20)).empty();) all += more;
  require(text.ends_with(all), "a follower gives the end of its file", all);
  require(LogFollower(path, follower.place()).read(1 << 20).empty(), "no line is given twice");
  require(text.ends_with(tail_of(path, 1 + bytes.size() % 100)), "a tail is the end of its file");
}

/// The first line of each piece is the end of its file's name.
void proc_files(std::string_view bytes) {
  static const std::string container(64, 'c');
  static const Names files = [] {
    Names all{"/etc/passwd",
              "/proc/stat",
              "/proc/diskstats",
              "/proc/uptime",
              "/sys/block/sda/device",
              "/var/lib/kubelet/device-plugins/kubelet_internal_checkpoint",
              "/var/lib/docker/containers/" + container + "/config.v2.json"};
    const auto add = [&](const char* folder, std::string_view names) {
      for (const auto name : words(names)) all.push_back(fmt::format("{}/{}", folder, name));
    };
    add("/proc/7", "status cgroup environ cmdline comm");
    add("/sys/bus/pci/devices/0000:5d:00.0", "vendor class config");
    add("/sys/class/infiniband/mlx5_0/ports/1", "state lid rate link_layer counters/port_xmit_data");
    add("/sys/class/net/eth0", "device speed statistics/tx_bytes");
    return all;
  }();
  const HostRoot root{scratch() + "/root"};
  Names written;
  for (const auto piece : pieces_of(bytes)) {
    Cursor at(piece);
    const auto name = at.until("\n", 80).value_or("?");
    const auto file = std::ranges::find_if(files, [&](const std::string& known) { return known.ends_with(name); });
    if (file != files.end()) put_file(written.emplace_back(root.path(*file)), at.rest());
  }
  Records records = survey(root);
  for (Record& record : host_load(root, kNow)) records.push_back(std::move(record));
  if (auto process = trace_process(root, 7)) records.push_back(std::move(*process));
  allocations_of(root);
  require(parse_records(to_lines(records)).size() == records.size(), "what was seen is read back");
  read_records("node", records, routes());
  require(std::ranges::all_of(cgroup_in(bytes).job, is_digit), "a control group names a job by its number");
  for (const auto& file : written) std::filesystem::remove(file);
}

void plan_with(const Journal& journal) {
  const Catalog& catalog = routes().catalog;
  const Subject gpu{.pci = "0000:5d:00"};
  static const Situation situation = situation_in(
      recovery_needs_of(
          analyse(read_bytes("dmesg", "NVRM: Xid (PCI:0000:5d:00): 119, Timeout waiting for RPC from GSP!\n", catalog),
                  catalog, {}, {kNow})),
      gpu, catalog);
  const Plan plan = make_plan(situation, journal, {}, gpu, journal.unfinished().value_or(Recovery()).grant);
  require_plain(to_text(plan, {}));
  require_json(to_json(plan, std::nullopt));
  why_stay_drained(situation, journal, gpu);
  why_not_automatic(journal, {}, kNow, false);
}

void journal_entries(std::string_view bytes) {
  const std::string state = scratch() + "/state";
  put_file(journal_path(state), bytes);
  Records entries;
  if (!accepts<std::runtime_error>([&] { entries = read_journal_file(state); })) return;
  require(std::ssize(entries) == std::ranges::count(bytes, '\n'), "no whole line is passed over");
  const Journal journal(entries);
  const Journal tidied(journal.worth_keeping(kNow));
  require(!journal.unfinished() || (tidied.unfinished() && tidied.unfinished()->holds == journal.unfinished()->holds),
          "to tidy forgets nothing that must be put back");
  require(tidied.quarantines().size() == journal.quarantines().size(), "to tidy lifts no quarantine");
  plan_with(journal);
  append_to_journal(state, {"pause"});
  require(read_journal_file(state).size() == entries.size() + 1, "an entry follows a line that was cut off");
}

}  // namespace

Targets node_targets() {
  return {{"agent", agent_watch}, {"follow", followed_log}, {"proc", proc_files}, {"journal", journal_entries}};
}

}  // namespace gpuwhy::fuzz
