#pragma once

#include "diagnose/remedy/prescriptions.h"

namespace gpuwhy {

/// Makes a finding's steps lead to the remedy that `gpuwhy recover` would plan. Where the cause's own steps already do,
/// they stay as they are.
void follow_prescription(const Prescription& prescription, Finding& finding);

}  // namespace gpuwhy
