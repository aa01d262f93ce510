#pragma once

#include "diagnose/incidents/causality.h"
#include "diagnose/incidents/incident.h"

namespace gpuwhy {

/// What the recovery table says of one lead.
struct Prescription {
  Subject subject;  ///< The GPU that it is for, or the whole node.
  Remedy remedy = Remedy::none;
  std::string why;
  bool by_hand = false;
  bool over = false;
  bool was_reset = false;  ///< It is over only because the GPU has been reset since.
};

/// By the places of the leads. A lead that no row of the table fits has none.
using Prescriptions = std::vector<std::optional<Prescription>>;

/// Gives each lead the first row of the recovery table that fits it.
Prescriptions prescribe(const Scene& scene, const Leads& leads, const Links& links);
/// Whether what is said of `place` holds for that GPU: it is the same one, or its whole node.
bool covers_gpu(const Subject& place, const Subject& gpu);
/// The gravest prescription that an incident has for the GPU of its root, or null.
const Prescription* prescription_for(const Incident& incident, const Prescriptions& prescriptions);

}  // namespace gpuwhy
