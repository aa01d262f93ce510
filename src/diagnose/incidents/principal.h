#pragma once

#include "diagnose/incidents/criteria.h"
#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// Whether the lead is the job in question's own, and more than a note.
bool speaks_for_job(const Scene& scene, const Lead& lead);
/// The place of the principal lead: of those that speak for the job, the one that says most about why it failed or is
/// slow.
std::optional<std::size_t> principal_lead(const Scene& scene, const Leads& leads);
/// Why another of the job's leads is not the principal one.
Reason why_not_principal(const Scene& scene, const Lead& principal, const Lead& other);

}  // namespace gpuwhy
