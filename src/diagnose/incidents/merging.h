#pragma once

#include "diagnose/incidents/incident.h"

namespace gpuwhy {

/// Whether two incidents of one cause are one thing to the person who must act.
bool belong_together(const Scene& scene, const Incident& a, const Incident& b);
/// Merges each of the ranked incidents into the highest of its cause with which it belongs.
Incidents merge_incidents(const Scene& scene, Incidents ranked);

}  // namespace gpuwhy
