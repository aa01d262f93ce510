#pragma once

#include "diagnose/incidents/causality.h"
#include "diagnose/incidents/incident.h"

namespace gpuwhy {

/// One incident for each lead that nothing explains, with all that are linked to it as its consequences.
Incidents group_by_root(const Scene& scene, const Leads& leads, const Links& links,
                        std::optional<std::size_t> principal);

}  // namespace gpuwhy
