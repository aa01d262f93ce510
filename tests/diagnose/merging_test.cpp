#include "diagnose/incidents/merging.h"

#include "diagnose/staged_leads.h"

namespace gpuwhy {
namespace {

class Merging : public StagedLeads {
 protected:
  Incidents merged(const Lead& a, const Lead& b) {
    return merge_incidents(scene,
                           {{.root = a, .members = {0}, .run = a.run}, {.root = b, .members = {1}, .run = b.run}});
  }
};

TEST_F(Merging, OneFaultOfSeveralGpusIsOneIncidentUnlessEachNeedsItsOwn) {
  const Lead first = kernel_lead(CauseId::gpu_off_bus, 0);
  const Lead second = kernel_lead(CauseId::gpu_off_bus, 1, kGpuB);
  const auto incidents = merged(first, second);
  ASSERT_EQ(incidents.size(), 1);
  EXPECT_EQ(incidents[0].members, (std::vector<std::size_t>{0, 1}));
  EXPECT_EQ(incidents[0].root.others.at(0).pci, kGpuB);
  EXPECT_EQ(merged(first, kernel_lead(CauseId::gpu_off_bus, kHour, kGpuB)).size(), 2);
  question.by_gpu = true;
  EXPECT_EQ(merged(first, second).size(), 2);
}

TEST_F(Merging, ARepeatIsADetailAndBringsNeitherItsTagsNorItsConsequences) {
  Incident earlier{.root = kernel_lead(CauseId::gsp_timeout, -kDay),
                   .consequences = {kernel_lead(CauseId::driver_hang, -kDay)}};
  earlier.root.tags.insert(Tag::needs_reboot);
  const auto incidents = merge_incidents(scene, {{kernel_lead(CauseId::gsp_timeout, 0)}, earlier});
  ASSERT_EQ(incidents.size(), 1);
  EXPECT_TRUE(incidents[0].root.details.at(0).starts_with("It also happened at"));
  EXPECT_FALSE(incidents[0].root.tags.contains(Tag::needs_reboot));
  EXPECT_TRUE(incidents[0].consequences.empty());
}

TEST_F(Merging, JobsShareOnlyAFaultOfThePlatform) {
  const auto count_for_two_jobs = [&](CauseId cause) {
    Lead first = kernel_lead(cause, 0);
    Lead second = kernel_lead(cause, 0, kGpuB);
    first.subject.job = "41";
    second.subject.job = "42";
    return merged(first, second).size();
  };
  EXPECT_EQ(count_for_two_jobs(CauseId::illegal_memory_access), 2);
  EXPECT_EQ(count_for_two_jobs(CauseId::ecc_contained), 2);
  EXPECT_EQ(count_for_two_jobs(CauseId::gsp_timeout), 1);
}

TEST_F(Merging, AJobsAccountTakesTheGpuFromItsNodes) {
  const Lead of_job = job_lead(CauseId::illegal_memory_access, 1);
  const auto incidents = merged(of_job, kernel_lead(CauseId::illegal_memory_access, 0));
  ASSERT_EQ(incidents.size(), 1);
  EXPECT_EQ(incidents[0].root.subject.pci, kGpuA);
  EXPECT_EQ(incidents[0].root.evidence.size(), 2);
  EXPECT_EQ(merged(of_job, kernel_lead(CauseId::illegal_memory_access, -30 * kMinute)).size(), 2);
}

TEST_F(Merging, WhatTheJobOutlivedStaysApartFromWhatEndedIt) {
  Lead outlived = job_lead(CauseId::cuda_oom, 0);
  outlived.set_aside("The job went on after this.");
  EXPECT_EQ(merged(job_lead(CauseId::cuda_oom, 60), outlived).size(), 2);
}

}  // namespace
}  // namespace gpuwhy
