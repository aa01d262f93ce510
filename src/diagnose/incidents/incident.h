#pragma once

#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// What the ranking knows of an incident. ranking.cpp says in which order these count.
struct Merits {
  bool matters = false;      ///< It is more than a note.
  bool asked = false;        ///< It is of the job, node and GPU in question.
  bool decides_job = false;  ///< It is why the job in question failed or is slow, and so stands before graver faults.
  bool names_cause = false;
  bool fits_symptom = false;
  bool recent = false;
  Severity severity = Severity::info;
  int gravity = 0;
  Role strength = Role::notice;
  Confidence confidence = Confidence::low;
  double hours_lost = 0;
  bool names_gpu = false;
  double began = 0;
  std::int64_t line = 0;
  bool hit_job = false;

  [[nodiscard]] bool answers() const { return matters && asked; }
};

/// A root cause, and the leads that are linked to it.
struct Incident {
  Lead root;
  Leads consequences;
  Leads precursors;                  ///< Linked leads that came before the root, which therefore did not lead to them.
  std::vector<std::size_t> members;  ///< The places of all its leads among the analysis's. The root's is the first.
  std::optional<std::size_t> run;    ///< The run that it hit.
  bool hit_job = false;              ///< It has the principal lead of the job in question.
  Merits merits;

  template <class Visit>
  void for_each_lead(Visit visit) const {
    visit(root);
    std::ranges::for_each(consequences, visit);
    std::ranges::for_each(precursors, visit);
  }
};

using Incidents = std::vector<Incident>;

}  // namespace gpuwhy
