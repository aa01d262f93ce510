#include <gtest/gtest.h>

#include "diagnose/verdict/past_faults.h"
#include "diagnose/verdict/touch.h"

namespace gpuwhy {
namespace {

/// A job that ran on n1 for ten hours, with its one rank on one GPU, and failed a minute after its last progress.
class OneJob : public testing::Test {
 protected:
  static constexpr double kStart = 1.77e9;
  static constexpr double kEnd = kStart + 10 * kHour;

  OneJob() {
    scene.runs.push_back({.job = "7",
                          .events = {&line},
                          .nodes = {"n1"},
                          .nodes_certain = true,
                          .ranks = {{0, {.node = "n1", .pci = "0000:3b:00", .rank = 0}}},
                          .world_size = 1,
                          .start = kStart,
                          .end = kEnd,
                          .last_progress = kEnd - kMinute,
                          .failed = true});
    scene.focus = 0;
  }

  static const Catalog& catalog() {
    static const Catalog known = builtin_catalog();
    return known;
  }

  [[nodiscard]] Lead fault(CauseId cause, double time, const char* node = "n1", const char* pci = "0000:3b:00") const {
    Lead lead = lead_about(scene, cause, {.node = node, .pci = pci});
    lead.first = lead.last = {time, time};
    return lead;
  }

  [[nodiscard]] Lead settled(Lead lead) const {
    Leads leads{std::move(lead)};
    set_history_aside(scene, leads);
    return leads.front();
  }

  Event line;
  Question question;
  Scene scene{{}, catalog(), question};
};

TEST_F(OneJob, AFaultTouchesItOnlyOnItsNodeAndGpu) {
  EXPECT_EQ(touch(scene, fault(CauseId::ecc_uncorrectable, kEnd), 0), Touch::yes);
  EXPECT_EQ(touch(scene, fault(CauseId::ecc_uncorrectable, kEnd, "n2"), 0), Touch::no);
  EXPECT_EQ(touch(scene, fault(CauseId::ecc_uncorrectable, kEnd, "n1", "0000:5d:00"), 0), Touch::no);
  EXPECT_EQ(touch(scene, fault(CauseId::nvswitch_fault, kEnd, "n1", "0000:5d:00"), 0), Touch::yes);
}

TEST_F(OneJob, AFaultTouchesItOnlyAtItsTime) {
  EXPECT_EQ(touch(scene, fault(CauseId::ecc_uncorrectable, kEnd + kHour), 0), Touch::no);
  EXPECT_EQ(touch(scene, fault(CauseId::ecc_uncorrectable, kEnd - kHour), 0), Touch::no);
  EXPECT_EQ(touch(scene, fault(CauseId::thermal_throttle, kEnd - kHour), 0), Touch::yes);
  Lead undated = fault(CauseId::ecc_uncorrectable, 0);
  undated.first = undated.last = {.uptime = 900};
  EXPECT_EQ(touch(scene, undated, 0), Touch::maybe);
}

TEST_F(OneJob, ARestartEndsAFaultUnlessItTakesANewCard) {
  scene.runs[0].last_progress.reset();
  for (const auto& [cause, after_restart] :
       {std::pair(CauseId::gsp_timeout, Touch::no), std::pair(CauseId::memory_repair_failed, Touch::yes)}) {
    Lead lead = fault(cause, kStart - kDay);
    EXPECT_EQ(touch(scene, lead, 0), Touch::yes);
    lead.tags.insert(Tag::rebooted);
    EXPECT_EQ(touch(scene, lead, 0), after_restart);
    EXPECT_EQ(settled(lead).severity == Severity::info, after_restart == Touch::no);
  }
}

TEST_F(OneJob, AnOldFaultIsHistoryUnlessItLasts) {
  EXPECT_EQ(settled(fault(CauseId::ecc_contained, kStart - 30 * kDay)).strength, Role::notice);
  EXPECT_EQ(settled(fault(CauseId::gpu_off_bus, kStart - 30 * kDay, "n1", "0000:5d:00")).severity, Severity::page);
  EXPECT_EQ(settled(fault(CauseId::ecc_contained, kEnd)).severity, Severity::ticket);
}

TEST_F(OneJob, AnotherProgramsFaultIsOnlyNoted) {
  EXPECT_EQ(settled(fault(CauseId::illegal_memory_access, kEnd, "n1", "0000:5d:00")).severity, Severity::info);
  EXPECT_EQ(settled(fault(CauseId::illegal_memory_access, kEnd)).severity, Severity::ticket);
}

}  // namespace
}  // namespace gpuwhy
