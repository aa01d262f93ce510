// Drives the agent's core and its history through simulated days, a sample of eight GPUs for each second, and prints
// its memory as it goes. Jobs change every six hours, one in four faults, and a GPU is lost and returns each week.
// Usage: simulate-month FOLDER DAYS
#include <fmt/core.h>

#include <random>

#include "agent/history_writer.h"
#include "agent/metrics_page.h"
#include "host/daemon.h"

namespace gpuwhy {
namespace {

constexpr int kGpus = 8;
constexpr int kJobSeconds = 6 * 3600;
constexpr double kStart = 1.8e9;

std::string pci_of(int gpu) { return fmt::format("0000:{:02x}:00", 0x18 + 0x10 * gpu); }
int job_at(int second) { return 1000 + second / kJobSeconds; }
int pid_of(int second, int gpu) { return 10 * job_at(second) + gpu; }
bool is_lost(int second, int gpu) { return gpu == 3 && second % (7 * 86400) / 3600 == 100; }

Record reading(int second, int gpu, std::mt19937& draw) {
  Record record = Record{"gpu"}.set("time", kStart + second).set("index", gpu);
  if (second % 5 == 0) {
    record.set("pci", pci_of(gpu))
        .set("uuid", fmt::format("GPU-simulated-{}", gpu))
        .set("model", "NVIDIA H100 80GB HBM3");
    for (const Field field :
         {Field::ecc_corrected, Field::ecc_uncorrected, Field::ecc_corrected_ever, Field::ecc_uncorrected_ever,
          Field::remapped_rows, Field::remapped_rows_corrected, Field::repair_pending, Field::recovery_action,
          Field::replays, Field::nvlink_errors, Field::nvlink_recoveries})
      record.set(field, 0);
    record.set(Field::link_width, 16)
        .set(Field::link_width_max, 16)
        .set(Field::memory_temperature, 70)
        .set("persistence", 1)
        .set("health", 1);
  }
  if (is_lost(second, gpu)) return record.set("lost", 1);
  const auto about = [&](int level, unsigned spread) { return level + static_cast<int>(draw() % spread); };
  record.set("utilisation", about(97, 4))
      .set("temperature", about(64, 5))
      .set("power", about(600, 80))
      .set(Field::sm_clock, 1980);
  record.set(Field::sm_active, 0.8)
      .set(Field::engine_active, 0.98)
      .set(Field::tensor_active, 0.5)
      .set(Field::clock_reasons, 0)
      .set("latency", 0.001);
  record.set(Field::memory_used, 61440)
      .set(Field::memory_free, 19000)
      .set(Field::memory_total, 81559)
      .set(Field::process_count, 1);
  return record.set("pids", fmt::format("{}:61000", pid_of(second, gpu)));
}

KernelLines lines_at(int second) {
  const auto xid = [&](int gpu, const std::string& rest) {
    return KernelLines{{kStart + second, kDay + second, fmt::format("NVRM: Xid (PCI:{}): {}", pci_of(gpu), rest)}};
  };
  const int gpu = job_at(second) / 4 % kGpus;
  if (second % (4 * kJobSeconds) == 5000)
    return xid(gpu, fmt::format("31, pid={}, name=python, MMU Fault", pid_of(second, gpu)));
  return is_lost(second, 3) && !is_lost(second - 1, 3) ? xid(3, "79, GPU has fallen off the bus.") : KernelLines();
}

void simulate(const std::string& folder, int days) {
  const Daemon daemon;
  const Catalog catalog = builtin_catalog();
  const Routes routes(catalog);
  Watch watch(routes, {.name = "simulated"}, "boot", kStart - kDay);
  HistoryWriter history_writer(folder, {});
  history_writer.open(kStart, [](Store& /*store*/) {});
  watch.take_nvml({Record{"nvml"}.set("state", "ready").set("count", kGpus).set("driver", "570.124.06")}, kStart);
  std::mt19937 draw(1);
  std::size_t alerts = 0;
  for (int second = 0; second <= days * 86400; ++second) {
    const double now = kStart + second;
    Records records;
    for (int gpu = 0; gpu < kGpus; ++gpu) records.push_back(reading(second, gpu, draw));
    watch.take_nvml(records, now);
    for (const int pid : watch.sample(now)) {
      Record process = Record{"process"}.set("pid", pid);
      watch.take_traces(
          {set_workload(process, {.job = std::to_string(pid / 10), .user = "alice", .command = "python train.py"})},
          now);
    }
    if (const KernelLines lines = lines_at(second); !lines.empty()) watch.take_events(watch.events_in(lines), now);
    alerts += watch.judge(now).size();
    watch.keep_captures(now);
    history_writer.add(watch.take_changes());
    if (second % 3600 == 0) metrics_page(watch, {}, catalog, now);
    if (second % 600 != 0) continue;
    history_writer.flush(now);
    Daemon::give_memory_back();
    if (const int day = second / 86400;
        second % 86400 == 0 && (day == 1 || day == days || (day > 0 && day % 10 == 0))) {
      const double kibibytes =
          leading_number(value_after(HostRoot().read("/proc/self/status"), "RssAnon:")).value_or(0);
      fmt::print("simulated day {}: {:.1f} MB anonymous, {} alerts so far\n", day, kibibytes * 1024 / 1e6, alerts);
      std::fflush(stdout);
    }
  }
}

}  // namespace
}  // namespace gpuwhy

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  gpuwhy::simulate(argv[1], gpuwhy::to_int(argv[2]).value_or(1));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
