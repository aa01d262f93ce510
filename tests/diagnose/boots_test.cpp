#include "diagnose/join/boots.h"

#include <gtest/gtest.h>

#include <random>

namespace gpuwhy {
namespace {

constexpr double kFirstBootDate = 1.77e9;

/// Builds one node's marks, a line at a time.
struct MarkedLogs {
  using Type = KernelMark::Type;
  std::vector<KernelMark> marks;
  std::uint32_t input = 0;

  KernelMark add(Type type, std::optional<double> hours, std::optional<double> uptime = std::nullopt) {
    const auto date = hours ? std::optional(kFirstBootDate + *hours * kHour) : std::nullopt;
    marks.push_back({type, input, std::ssize(marks) + 1, date, uptime, type == Type::xid ? "xid" : "start"});
    return marks.back();
  }
  KernelMark boot(std::optional<double> hours, std::optional<double> uptime = std::nullopt) {
    return add(Type::boot, hours, uptime);
  }
  KernelMark load(std::optional<double> hours, std::optional<double> uptime = std::nullopt) {
    return add(Type::driver_load, hours, uptime);
  }
  KernelMark xid(std::optional<double> hours, std::optional<double> uptime = std::nullopt) {
    return add(Type::xid, hours, uptime);
  }
  [[nodiscard]] BootPlace place(const KernelMark& mark) const {
    return NodeBoots(marks).place(mark.input, mark.line, mark.date);
  }
};

TEST(Boots, ABootAndItsLoadOfTheDriverAreOneRestart) {
  MarkedLogs logs;
  const auto early = logs.xid(1);
  logs.boot(std::nullopt);
  logs.boot(2);
  logs.load(2.5);
  const auto late = logs.xid(3);
  EXPECT_EQ(logs.place(early).restarts_after, 1);
  EXPECT_TRUE(logs.place(early).reboot_after);
  EXPECT_EQ(logs.place(early).next_restart, kFirstBootDate + 2 * kHour);
  EXPECT_EQ(logs.place(late).restarts_after, 0);
}

TEST(Boots, ALoadOfTheDriverIsNoReboot) {
  MarkedLogs logs;
  const auto fault = logs.xid(1, 3600);
  logs.load(1.01, 3636);
  EXPECT_EQ(logs.place(fault).restarts_after, 1);
  EXPECT_FALSE(logs.place(fault).reboot_after);
}

TEST(Boots, TheDmesgBelowAJournalIsNoLaterBoot) {
  MarkedLogs logs;
  logs.load(0);
  const auto fault = logs.xid(5);
  logs.boot(std::nullopt, 0);
  logs.load(std::nullopt, 4.5);
  EXPECT_EQ(logs.place(fault).restarts_after, 0);
}

TEST(Boots, ALogMayBeginWithTheLoadThatTheOneAboveItEndsWith) {
  MarkedLogs logs;
  const auto earlier = logs.xid(1);
  logs.load(2);
  logs.load(2);
  const auto at_load = logs.xid(2.001);
  logs.load(2);
  EXPECT_EQ(logs.place(earlier).restarts_after, 1);
  EXPECT_EQ(logs.place(at_load).restarts_after, 0);
  logs.xid(2.001);
  logs.load(2.01);
  EXPECT_EQ(logs.place(earlier).restarts_after, 2);
}

TEST(Boots, AnUptimeThatFallsIsARebootOnlyWhereTheBootFitsInBetween) {
  for (const auto& [uptime, restarts] : {std::pair(600.0, 1), std::pair(7200.0, 0)}) {
    MarkedLogs dated;
    const auto fault = dated.xid(10, 36'000);
    dated.xid(11, uptime);
    EXPECT_EQ(dated.place(fault).restarts_after, restarts) << uptime;
  }
  for (const auto& [uptime, restarts] : {std::pair(12.0, 1), std::pair(7200.0, 0)}) {
    MarkedLogs undated;
    const auto fault = undated.xid(std::nullopt, 36'000);
    undated.xid(std::nullopt, uptime);
    EXPECT_EQ(undated.place(fault).restarts_after, restarts) << uptime;
  }
}

TEST(Boots, ADmesgThatIsPastedTwiceIsOneBoot) {
  MarkedLogs logs;
  const auto fault = logs.xid(std::nullopt, 900.25);
  logs.load(std::nullopt, 4.5);
  EXPECT_EQ(logs.place(fault).restarts_after, 1);
  logs.xid(std::nullopt, 900.25);
  EXPECT_EQ(logs.place(fault).restarts_after, 0);
}

TEST(Boots, ASeparatorWithNothingBelowItIsAReboot) {
  MarkedLogs logs;
  const auto fault = logs.xid(1);
  logs.boot(std::nullopt);
  EXPECT_EQ(logs.place(fault).restarts_after, 1);
  EXPECT_FALSE(logs.place(fault).next_restart);
}

TEST(Boots, WhatMayBeOnEitherSideOfARestartIsAfterIt) {
  MarkedLogs logs;
  logs.load(1);
  const NodeBoots boots(logs.marks);
  EXPECT_EQ(boots.place(1, 0, kFirstBootDate).restarts_after, 1);
  EXPECT_EQ(boots.place(1, 0, kFirstBootDate + kHour - 30).restarts_after, 0);
  EXPECT_EQ(boots.place(1, 0, std::nullopt).restarts_after, 0);
}

TEST(Boots, OverlappingLogsInAnyOrderGiveTheSameBoots) {
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int round = 0; round < 200; ++round) {
    const int count = 1 + static_cast<int>(random() % 6);
    std::vector<std::pair<int, int>> ranges{{0, count}};
    for (int i = 0; i < 3; ++i) {
      const int from = static_cast<int>(random() % static_cast<unsigned>(count));
      ranges.emplace_back(from, from + 1 + static_cast<int>(random() % static_cast<unsigned>(count - from)));
    }
    std::ranges::shuffle(ranges, random);
    MarkedLogs logs;
    std::vector<std::pair<KernelMark, int>> faults;
    for (const auto& [from, to] : ranges) {
      const bool whole = random() % 2 == 0;
      const auto uptime = [with_uptime = random() % 2 == 0](double seconds) {
        return with_uptime ? std::optional(seconds) : std::nullopt;
      };
      logs.input += random() % 2;
      for (int boot = from; boot < to; ++boot) {
        if (whole) logs.boot(24.0 * boot, uptime(0));
        logs.load(24.0 * boot + 0.01, uptime(36));
        faults.emplace_back(logs.xid(24.0 * boot + 5, uptime(5 * kHour)), count - 1 - boot);
      }
    }
    for (const auto& [fault, restarts] : faults) ASSERT_EQ(logs.place(fault).restarts_after, restarts) << round;
  }
}

}  // namespace
}  // namespace gpuwhy
