#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/report.h"

// Wording that the writers share.
namespace gpuwhy {

/// "HARDWARE", "JOB", "HEALTHY" and so on.
std::string badge_of(const Finding& finding);
/// Those that are not empty, with a dot between them.
std::string facts_line(std::vector<std::string> facts);
/// "H100 · 0000:5d:00 · job 88123, rank 11 · 2026-03-04 03:12:41".
std::string facts_of(const Finding& finding);
/// "kern.log:8841".
std::string place_of(const Proof& proof);
/// "gpu-07 · 0000:5d:00 · kern.log:8841 and 2 more".
std::string place_of(const Candidate& candidate);
/// With a full stop, unless the error that it quotes has ended the sentence.
std::string as_sentence(const std::string& summary);
/// The other findings that are part of the verdict's incident, and those that are not.
std::span<const Finding> precursors_in(const Report& report);
std::span<const Finding> unrelated_in(const Report& report);
/// The finding's details, what it costs, and the warning about its outputs.
std::vector<std::string> notes_of(const Finding& finding);
/// A consequence's summary. One that names no cause is described by its proof.
std::string headline_of(const Finding& consequence);

/// "12,345.6".
std::string grouped(double value, int decimals);
/// "$1,234", "EUR 12.50".
std::string money_of(double amount, const std::string& currency);
/// "2026-03-04 03:12:41".
std::string second_of(double time);
/// "2026-03-04 03:12".
std::string minute_of(double time);
/// "▁▂▃▅▇", up to the highest value: from zero or, for a steady rise or fall, from the lowest.
std::string sparkline(Samples course);

}  // namespace gpuwhy
