#include "diagnose/incidents/grouping.h"

#include "diagnose/staged_leads.h"

namespace gpuwhy {
namespace {

class Grouping : public StagedLeads {
 protected:
  Incidents grouped_leads(const Leads& leads, std::optional<std::size_t> principal = std::nullopt) {
    return group_by_root(scene, leads, link_leads(scene, leads), principal);
  }
};

TEST_F(Grouping, AChainIsOneIncidentAndAnUnrelatedFaultIsAnother) {
  const auto incidents = grouped_leads({kernel_lead(CauseId::gsp_timeout, 5), kernel_lead(CauseId::gpu_off_bus, 0),
                                        kernel_lead(CauseId::thermal_throttle, 0, kGpuB)});
  ASSERT_EQ(incidents.size(), 2);
  EXPECT_EQ(incidents[0].members, (std::vector<std::size_t>{1, 0}));
  EXPECT_EQ(causes_of(incidents[0].consequences), Names{"gsp_timeout"});
  EXPECT_EQ(incidents[1].root.cause, CauseId::thermal_throttle);
}

TEST_F(Grouping, ANoteTakesNoPartInAnotherLead) {
  Leads leads{kernel_lead(CauseId::gpu_off_bus, 0), kernel_lead(CauseId::gsp_timeout, 5)};
  leads[0].set_aside("It is history.");
  EXPECT_EQ(grouped_leads(leads).size(), 2);
}

TEST_F(Grouping, WhatWasPlayedDownMattersOnceItHasDoneHarm) {
  Leads leads{kernel_lead(CauseId::gpu_off_bus, 0), kernel_lead(CauseId::gsp_timeout, 5)};
  leads[0].play_down("It recovered.");
  EXPECT_EQ(grouped_leads(leads).front().root.severity, Severity::ticket);
}

TEST_F(Grouping, AFaultThatHasEndedExplainsNothingMuchLater) {
  Leads leads{kernel_lead(CauseId::nvlink_fault, 0), kernel_lead(CauseId::inconclusive, kDay)};
  EXPECT_EQ(grouped_leads(leads).size(), 1);
  leads[0].tags.insert(Tag::recovered);
  EXPECT_EQ(grouped_leads(leads).size(), 2);
}

TEST_F(Grouping, AServiceThatFailedExplainsTheTimeoutsOfTheOtherRanks) {
  const auto incidents =
      grouped_leads({job_lead(CauseId::service_unreachable, 0), job_lead(CauseId::collective_timeout, 600)});
  ASSERT_EQ(incidents.size(), 1);
  EXPECT_EQ(incidents[0].root.cause, CauseId::service_unreachable);
}

TEST_F(Grouping, TheRootAboveTheJobsLeadHitThatJobAndIsDoubtedWithoutATime) {
  Leads leads{kernel_lead(CauseId::gpu_off_bus, 0), job_lead(CauseId::collective_timeout, 600)};
  const Incident timed = grouped_leads(leads, 1).front();
  EXPECT_TRUE(timed.hit_job);
  EXPECT_EQ(timed.run, scene.focus);
  EXPECT_EQ(timed.root.confidence, Confidence::high);
  leads[0].first = leads[0].last = {};
  EXPECT_EQ(grouped_leads(leads, 1).front().root.confidence, Confidence::medium);
}

TEST_F(Grouping, AFaultOnAnotherGpuFollowsOnlyForTheSameJob) {
  for (const CauseId cause : {CauseId::illegal_memory_access, CauseId::gsp_timeout}) {
    Leads leads{kernel_lead(CauseId::gpu_off_bus, 0), kernel_lead(cause, 0, kGpuB)};
    leads[0].subject.job = leads[1].subject.job = "41";
    EXPECT_EQ(grouped_leads(leads).size(), 1);
    leads[1].subject.job = "42";
    const auto apart = grouped_leads(leads);
    ASSERT_EQ(apart.size(), 2);
    EXPECT_EQ(apart[1].root.confidence, Confidence::high);
  }
}

TEST_F(Grouping, PodsAreToldApartAsJobsAre) {
  Leads leads{kernel_lead(CauseId::gpu_off_bus, 0), kernel_lead(CauseId::illegal_memory_access, 0, kGpuB)};
  leads[0].values = leads[1].values = {{Capture::pod, "train-0"}};
  EXPECT_EQ(grouped_leads(leads).size(), 1);
  leads[1].values = {{Capture::pod, "serve-0"}};
  EXPECT_EQ(grouped_leads(leads).size(), 2);
}

}  // namespace
}  // namespace gpuwhy
