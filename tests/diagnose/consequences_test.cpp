#include "diagnose/incidents/consequences.h"

#include "diagnose/staged_leads.h"

namespace gpuwhy {
namespace {

class Consequences : public StagedLeads {
 protected:
  Incident folded(const Lead& root, Leads linked) {
    Incident incident{root, std::move(linked)};
    fold_consequences(scene, incident);
    return incident;
  }
};

TEST_F(Consequences, WhatTheKernelPrintedFirstIsAPrecursorEvenWithinOneSecond) {
  const Lead fault = kernel_lead(CauseId::illegal_memory_access, 0);
  const Lead timeout = kernel_lead(CauseId::driver_hang, 0);
  const Lead root = kernel_lead(CauseId::gsp_timeout, 0);
  const Incident incident = folded(root, {timeout, fault, kernel_lead(CauseId::inconclusive, 0)});
  EXPECT_EQ(causes_of(incident.precursors), (Names{"illegal_memory_access", "driver_hang"}));
  EXPECT_EQ(causes_of(incident.consequences), Names{"inconclusive"});
}

TEST_F(Consequences, AJobsLogMayNameTheCauseSoonAfterItsEffect) {
  const Lead timeout = job_lead(CauseId::collective_timeout, 0);
  EXPECT_FALSE(precedes(catalog, timeout, job_lead(CauseId::host_oom, 30)));
  EXPECT_TRUE(precedes(catalog, timeout, job_lead(CauseId::host_oom, 5 * kMinute)));
  EXPECT_TRUE(precedes(catalog, timeout, kernel_lead(CauseId::host_oom, 30)));
}

TEST_F(Consequences, AnUnknownErrorAboveTheRootDidNotComeOfItThoughALaunchersEchoMay) {
  Lead unknown = job_lead(CauseId::inconclusive, 0);
  const Lead root = job_lead(CauseId::cuda_oom, 0);
  unknown.strength = Role::symptom;
  EXPECT_TRUE(precedes(catalog, unknown, root));
  unknown.strength = Role::echo;
  EXPECT_FALSE(precedes(catalog, unknown, root));
}

TEST_F(Consequences, ASnapshotHasNoPlaceInTheOrder) {
  Lead flag = kernel_lead(CauseId::memory_repair_failed, kHour);
  flag.seen = std::exchange(flag.first, {}).earliest;
  EXPECT_FALSE(precedes(catalog, kernel_lead(CauseId::ecc_uncorrectable, 0), flag));
}

TEST_F(Consequences, ARebootPassesFromAnyGpuAndAResetOnlyFromTheSame) {
  const Lead root = kernel_lead(CauseId::gsp_timeout, 0);
  Lead asks = kernel_lead(CauseId::inconclusive, 1);
  asks.tags = {Tag::needs_reset, Tag::needs_reboot, Tag::restart};
  EXPECT_EQ(folded(root, {asks}).root.tags, (Tags{Tag::needs_reset, Tag::needs_reboot}));
  asks.subject.pci = kGpuB;
  EXPECT_EQ(folded(root, {asks}).root.tags, Tags{Tag::needs_reboot});
  asks.tags.insert(Tag::rebooted);
  EXPECT_TRUE(folded(root, {asks}).root.tags.empty());
}

TEST_F(Consequences, EachCauseIsListedOnceAndTheRootsOwnNotAtAll) {
  const Lead root = kernel_lead(CauseId::gpu_off_bus, 0);
  const Incident incident = folded(root, {kernel_lead(CauseId::nvlink_fault, 1), kernel_lead(CauseId::gpu_off_bus, 1),
                                          kernel_lead(CauseId::nvlink_fault, 2, kGpuB)});
  EXPECT_EQ(causes_of(incident.consequences), Names{"nvlink_fault"});
  EXPECT_EQ(incident.root.evidence.size(), 2);
}

}  // namespace
}  // namespace gpuwhy
