#pragma once

#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// Adds to a lead what another of the same cause knows.
void absorb(Lead& lead, Lead other);
/// Has each lead absorb the addenda that it covers, and takes all addenda out of the list.
void attach_addenda(Leads& leads);

}  // namespace gpuwhy
