#pragma once

#include "diagnose/incidents/incident.h"

namespace gpuwhy {

/// Gives the incident's root the hours that it and its consequences have lost, and their price.
void add_cost(const Scene& scene, Incident& incident);

}  // namespace gpuwhy
