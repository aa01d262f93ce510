#pragma once

#include "diagnose/incidents/incident.h"

namespace gpuwhy {

/// Whether a lead is known to have begun before the root that it is linked to.
bool precedes(const Catalog& catalog, const Lead& lead, const Lead& root);
/// Gives the root what its consequences say of the remedy, sets those that preceded it apart as precursors, and leaves
/// one lead for each cause in both lists.
void fold_consequences(const Scene& scene, Incident& incident);

}  // namespace gpuwhy
