#pragma once

#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// Tags the leads whose remedy depends on what came before or after them: a GPU that has taken no work since an
/// application's fault, a flag that outlasted a reset, and a GPU that did not return from a reboot.
void tag_aftereffects(const Scene& scene, Leads& leads);

}  // namespace gpuwhy
