#pragma once

#include "diagnose/join/scene.h"
#include "model/report.h"

namespace gpuwhy {

/// The causes that would change or confirm a verdict if a source showed one. It is all derived from the catalogue.
class OpenCauses {
 public:
  OpenCauses(const Scene& scene, const Finding& verdict);

  /// Whether the check's source could show one of them. A check that names no cause always could.
  [[nodiscard]] bool could_be_shown_by(const Check& check) const;

 private:
  std::set<CauseName> in_any_source_;
  std::set<CauseName> in_jobs_own_;  ///< These explain the verdict only where the job's own log or series show them.
};

}  // namespace gpuwhy
