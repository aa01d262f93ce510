#pragma once

#include <gtest/gtest.h>

#include "diagnose/incidents/incident.h"

namespace gpuwhy {

/// A scene with no evidence, on which a test lays out runs and leads of its own.
class StagedLeads : public testing::Test {
 protected:
  static constexpr double kNoon = 1.8e9 + 4 * kHour;
  static constexpr const char* kGpuA = "0000:3b:00";
  static constexpr const char* kGpuB = "0000:5d:00";

  /// A fault in the kernel's log of n1, so many seconds after noon. Each stands on the line below the last.
  Lead kernel_lead(const CauseName& cause, double second, const char* pci = kGpuA) {
    Lead lead = lead_about(scene, cause, {.node = "n1", .pci = pci});
    lead.first = lead.last = {.earliest = kNoon + second, .latest = kNoon + second, .line = ++lines_};
    lead.evidence.push_back({"kern.log", lines_});
    return lead;
  }

  /// A fault in the log of the job in question, which ran on n1 and failed.
  Lead job_lead(const CauseName& cause, double second) {
    if (!scene.focus) {
      scene.runs.push_back({.job = "7", .nodes = {"n1"}, .start = kNoon - kHour, .end = kNoon + kHour, .failed = true});
      scene.focus = 0;
    }
    Lead lead = kernel_lead(cause, second, "");
    lead.run = scene.focus;
    lead.first.input = 1;
    lead.first.in_job_log = true;
    lead.last = lead.first;
    return lead;
  }

  static std::vector<std::string> causes_of(const Leads& leads) {
    std::vector<std::string> causes;
    causes.reserve(leads.size());
    for (const Lead& lead : leads) causes.push_back(lead.cause.text());
    return causes;
  }

  const Catalog catalog = builtin_catalog();
  Question question;
  Scene scene{{}, catalog, question};

 private:
  std::int64_t lines_ = 0;
};

}  // namespace gpuwhy
