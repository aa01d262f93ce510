#pragma once

#include "diagnose/incidents/criteria.h"
#include "diagnose/incidents/incident.h"

namespace gpuwhy {

/// Gives each incident its merits, and sorts them. If any answers the question, the first is the verdict.
void rank_incidents(const Scene& scene, Incidents& incidents);
bool outranks(const Merits& a, const Merits& b);
/// Why an incident stands below the one that won.
Reason why_outranked(const Merits& winner, const Merits& loser);

inline constexpr Reason kOnlyNoted{"noted", "It is only a note, and nothing shows that it did harm."};
inline constexpr Reason kNotAsked{"not_asked", "It is not of the job, node, GPU or time that was asked about."};
inline constexpr Reason kSparedJob{"other_work",
                                   "Nothing ties it to the job in question, which the verdict's fault hit."};

}  // namespace gpuwhy
