#pragma once

#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// Sets aside what is over: the faults of earlier boots, old faults that a working job followed, other programs'
/// faults, and the failures of earlier attempts.
void set_history_aside(const Scene& scene, Leads& leads);

}  // namespace gpuwhy
