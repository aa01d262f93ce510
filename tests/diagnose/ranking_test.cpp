#include "diagnose/incidents/ranking.h"

#include <random>

#include "diagnose/incidents/principal.h"
#include "diagnose/staged_leads.h"

namespace gpuwhy {
namespace {

class Ranking : public StagedLeads {
 protected:
  /// "gpu_off_bus: less_grave" is the winner, and why the other lost. Their order must not matter.
  std::string contest(const Incident& a, const Incident& b) {
    Names results;
    for (Incidents incidents : {Incidents{a, b}, Incidents{b, a}}) {
      rank_incidents(scene, incidents);
      results.push_back(incidents[0].root.cause.text() + ": " +
                        std::string(why_outranked(incidents[0].merits, incidents[1].merits).name));
    }
    EXPECT_EQ(results[0], results[1]);
    return results[0];
  }
};

TEST_F(Ranking, TheFirstCriterionThatDiffersIsTheReason) {
  const Incident hot{kernel_lead(CauseId::thermal_throttle, 0, kGpuB)};
  Incident lost{kernel_lead(CauseId::gpu_off_bus, 60)};
  EXPECT_EQ(contest(hot, lost), "gpu_off_bus: less_grave");
  lost.root = kernel_lead(CauseId::gpu_off_bus, -8 * kDay);
  EXPECT_EQ(contest(hot, lost), "thermal_throttle: older");
  question.symptom = "slow";
  EXPECT_EQ(contest(hot, lost), "thermal_throttle: other_symptom");
  question.gpu = kGpuB;
  EXPECT_EQ(contest(hot, lost), "thermal_throttle: not_asked");
  lost.root.play_down("It is over.");
  EXPECT_EQ(contest(hot, lost), "thermal_throttle: noted");
}

TEST_F(Ranking, WhatEndedTheJobStandsBeforeAGraverFault) {
  const Lead oom = job_lead(CauseId::cuda_oom, 0);
  const Incident ended{.root = oom, .run = scene.focus, .hit_job = true};
  EXPECT_EQ(contest(ended, {kernel_lead(CauseId::gpu_off_bus, 0)}), "cuda_oom: other_work");
}

TEST_F(Ranking, AFailedRowThatNothingExplainsGivesWayUnlessItsJobWasNamed) {
  Lead row = job_lead(CauseId::inconclusive, 0);
  row.first.in_job_log = false;
  const Incident failed{.root = row, .run = scene.focus, .hit_job = true};
  const Incident lost{kernel_lead(CauseId::gpu_off_bus, 0)};
  EXPECT_EQ(contest(failed, lost), "gpu_off_bus: less_specific");
  question.job = "7";
  EXPECT_EQ(contest(failed, lost), "inconclusive: other_work");
}

TEST_F(Ranking, OfOneFaultTheLatestDayIsAtHandAndItsFirstGpuIsTheSource) {
  Incidents incidents{{kernel_lead(CauseId::gpu_off_bus, -kDay)},
                      {kernel_lead(CauseId::gpu_off_bus, 9)},
                      {kernel_lead(CauseId::gpu_off_bus, 1, kGpuB)}};
  rank_incidents(scene, incidents);
  EXPECT_EQ(incidents[0].root.subject.pci, kGpuB);
  EXPECT_EQ(why_outranked(incidents[0].merits, incidents[1].merits).name, "later");
  EXPECT_EQ(why_outranked(incidents[0].merits, incidents[2].merits).name, "older");
}

TEST_F(Ranking, TheOrderIsStrictAndTransitive) {
  std::mt19937 random(13);
  const auto rarely = [&] { return random() % 4 == 0; };
  const auto draw = [&] {
    return Merits{.matters = rarely(),
                  .asked = rarely(),
                  .gravity = rarely() ? 1 : 0,
                  .names_gpu = rarely(),
                  .began = static_cast<double>(random() % 4) * kDay / 2,
                  .line = rarely() ? 1 : 0};
  };
  for (int round = 0; round < 2000; ++round) {
    const Merits a = draw();
    const Merits b = draw();
    const Merits c = draw();
    EXPECT_FALSE(outranks(a, b) && outranks(b, a));
    EXPECT_FALSE(!outranks(a, b) && !outranks(b, c) && outranks(a, c));
  }
}

TEST_F(Ranking, ThePrincipalLeadIsTheFirstProvenFaultThatCanEndAJob) {
  Leads leads{job_lead(CauseId::nccl_socket_fallback, 0), job_lead(CauseId::host_oom, 10),
              job_lead(CauseId::script_error, 20),        job_lead(CauseId::cuda_oom, 30),
              job_lead(CauseId::device_assert, 40),       job_lead(CauseId::nan_loss, 5)};
  leads[1].strength = Role::symptom;
  leads[5].set_aside("The job went on after this.");
  ASSERT_EQ(principal_lead(scene, leads), 3);
  const auto reason = [&](std::size_t i) { return why_not_principal(scene, leads[3], leads[i]).name; };
  EXPECT_EQ(reason(0), "only_slows");
  EXPECT_EQ(reason(1), "weaker_proof");
  EXPECT_EQ(reason(2), "less_specific");
  EXPECT_EQ(reason(4), "later");
}

}  // namespace
}  // namespace gpuwhy
