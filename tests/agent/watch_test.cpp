// What the agent decides over hours, on a clock of the test's.
#include "agent/watch.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "agent/upkeep.h"
#include "diagnose/diagnose.h"
#include "read/read.h"

namespace gpuwhy {
namespace {

constexpr double kStart = 1.8e9;
using Told = std::vector<std::string>;

class Hours : public testing::Test {
 protected:
  Hours() {
    watch.take_nvml({Record{"nvml"}.set("state", "ready").set("count", 4)}, now);
    Record process = Record{"process"}.set("pid", 7);
    watch.take_traces({set_workload(process, {.job = "42", .user = "alice", .command = "python train.py"})}, now);
  }

  /// Four GPUs work for job 42. Returns the alerts, as "open memory_leak at minute 12".
  Told pass(
      double seconds, const std::function<void(int, Record&)>& change = [](int /*gpu*/, Record& /*reading*/) {}) {
    Told told;
    for (const double end = now + seconds; now < end; now += 2) {
      Records readings;
      for (int gpu = 0; gpu < 4; ++gpu) {
        Record& reading = readings.emplace_back(Record{"gpu"}.set("time", now).set("index", gpu).set("health", 1));
        reading.set("pci", fmt::format("0000:0{}:00", gpu))
            .set("uuid", fmt::format("GPU-{}", gpu))
            .set("latency", 0.001);
        reading.set("utilisation", 99)
            .set(Field::sm_active, 0.8)
            .set("temperature", 65)
            .set(Field::sm_clock, 1980)
            .set("power", 600);
        reading.set(Field::clock_reasons, 0)
            .set(Field::memory_used, 40000)
            .set(Field::memory_total, 81559)
            .set("pids", "7:40000");
        change(gpu, reading);
      }
      watch.take_nvml(readings, now);
      watch.sample(now);
      for (const PastIncident& incident : watch.judge(now)) {
        told.push_back(fmt::format("{} {}", incident.closed ? "cleared" : "open", incident.cause));
        last = incident;
      }
      watch.keep_captures(now);
    }
    return told;
  }

  void log(const std::string& rest, int gpu = 1) {
    const std::string line = fmt::format("NVRM: Xid (PCI:0000:0{}:00): {}", gpu, rest);
    watch.take_events(watch.events_in({{now, std::nullopt, line}}), now);
  }

  const Catalog catalog = builtin_catalog();
  const Routes routes{catalog};
  Watch watch{routes, {.name = "gpu-07", .zone = -300}, "boot", kStart - kDay};
  double now = kStart;
  PastIncident last;
};

TEST_F(Hours, AHealthyJobRaisesNothing) { EXPECT_EQ(pass(kHour), Told()); }

TEST_F(Hours, AJobsFaultClearsAfterTenQuietMinutesAndThenIsHistory) {
  pass(10);
  log("31, pid=7, name=python, MMU Fault");
  EXPECT_EQ(pass(9 * kMinute), Told{"open illegal_memory_access"});
  EXPECT_EQ(pass(3 * kMinute), Told{"cleared illegal_memory_access"});
  EXPECT_EQ(pass(20 * kMinute), Told());
}

TEST_F(Hours, ALineAlertsThoughTheKernelsUptimeHasFallenBehind) {
  pass(10);
  const KernelLine line{now, kDay - 2 * kHour, "NVRM: Xid (PCI:0000:01:00): 31, pid=7, name=python, MMU Fault"};
  watch.take_events(watch.events_in({line}), now);
  EXPECT_EQ(pass(10), Told{"open illegal_memory_access"});
}

TEST_F(Hours, AnotherJobsFaultGetsItsOwnTicketInTheSecondOfALostGpu) {
  Record process = Record{"process"}.set("pid", 8);
  watch.take_traces({set_workload(process, {.job = "43", .user = "bob", .command = "gmx mdrun"})}, now);
  const auto bob_on_gpu_2 = [](int gpu, Record& reading) {
    if (gpu == 2) reading.set("pids", "8:40000");
  };
  pass(10, bob_on_gpu_2);
  log("79, GPU has fallen off the bus.");
  log("31, pid=8, name=gmx, MMU Fault", 2);
  EXPECT_EQ(pass(10, bob_on_gpu_2), (Told{"open gpu_off_bus", "open illegal_memory_access"}));
  EXPECT_EQ(last.severity, "ticket");
  EXPECT_EQ(last.workload.name(), "job 43 of bob");
}

TEST_F(Hours, TheEchoOfTheSameJobOnAnotherGpuOpensNothingAndThePageHasItsRemedy) {
  pass(10);
  log("79, GPU has fallen off the bus.");
  log("31, pid=7, name=python, MMU Fault", 2);
  EXPECT_EQ(watch.recovery_needs(), nullptr);
  EXPECT_EQ(pass(10), Told{"open gpu_off_bus"});
  ASSERT_NE(watch.recovery_needs(), nullptr);
  EXPECT_EQ(gravest(watch.recovery_needs()->troubles, last.subject).remedy, Remedy::reboot);
}

TEST_F(Hours, AFaultThatTheDriverWouldNotShowStaysOpen) {
  log("74, NVLink: fatal error detected on link 14(0x0, 0x0, 0x10000, 0x0, 0x0, 0x0, 0x0)");
  EXPECT_EQ(pass(30 * kMinute), Told{"open nvlink_fault"});
}

TEST_F(Hours, ALeakIsATicketForItsJobAndItsSamplesProveIt) {
  const auto leak = [&](int /*gpu*/, Record& reading) { reading.set(Field::memory_used, 40000 + 5 * (now - kStart)); };
  ASSERT_EQ(pass(30 * kMinute, leak), Told{"open memory_leak"});
  EXPECT_EQ(last.workload.name(), "job 42 of alice");
  const Evidence kept = read_bytes("kept", watch.take_changes().captures.at(last.id), catalog);
  EXPECT_EQ(diagnose(kept, catalog, {}, {now, 0}).verdict.cause, CauseId::memory_leak);
}

TEST_F(Hours, AMomentOfHeatIsNothingAndLastingHeatIsOneIncident) {
  const auto hot = [](int gpu, Record& reading) {
    if (gpu == 2) reading.set(Field::clock_reasons, 0x48).set(Field::temperature, 91).set(Field::sm_clock, 900);
  };
  EXPECT_EQ(pass(10, hot), Told());
  EXPECT_EQ(pass(10 * kMinute), Told());
  EXPECT_EQ(pass(20 * kMinute, hot), Told{"open thermal_throttle"});
  EXPECT_EQ(last.subject.gpu, 2);
  EXPECT_EQ(pass(40 * kMinute), Told{"cleared thermal_throttle"});
}

TEST_F(Hours, AGpuThatComesAndGoesPagesTwiceAtMost) {
  const auto flapping = [&](int gpu, Record& reading) {
    if (gpu == 1 && static_cast<int>(now - kStart) / 30 % 2 == 0) reading.set("lost", 1);
  };
  EXPECT_EQ(pass(20 * kMinute, flapping), (Told{"open gpu_off_bus", "cleared gpu_off_bus", "open gpu_off_bus"}));
}

TEST(Upkeep, ALabelThatWasLeftBehindDoesNotBlindTheAgentForEver) {
  Upkeep upkeep({.root = {"/none"}, .state = "/none"});
  EXPECT_TRUE(upkeep.at(0, "a driver upgrade", "").quiet);
  EXPECT_FALSE(upkeep.at(Upkeep::kLongest + 1, "a driver upgrade", "").quiet);
}

}  // namespace
}  // namespace gpuwhy
