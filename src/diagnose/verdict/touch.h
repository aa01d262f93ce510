#pragma once

#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// Whether a lead has to do with a run: `maybe` where the input does not say the node or the time.
enum class Touch : std::uint8_t { no, maybe, yes };

Touch touch(const Scene& scene, const Lead& lead, std::size_t index);
/// The latest that is known of a lead.
std::optional<double> last_known(const Lead& lead);
/// Whether the fault stays until someone mends it, and nothing shows that they have.
bool persists(const Scene& scene, const Lead& lead);
/// Whether the run started more than so many seconds after the last that is known of the lead.
bool started_after(const Run& run, const Lead& lead, double seconds = 0);
/// Whether the run made progress well after the last that is known of the lead.
bool worked_after(const Run& run, const Lead& lead);

}  // namespace gpuwhy
