#pragma once

#include "catalog/mistakes.h"

namespace gpuwhy {

/// The values that the code gives to the wording of checks and of a fleet's findings.
struct GivenValues {
  NameSet to_checks = declared_names<Capture>();
  NameSet to_fleet = declared_names<Capture>();
};
/// Those that the built-in catalogue prints there, which are all that a site can count on.
GivenValues values_printed_by(const Catalog& builtin);

/// Finds the placeholders that nothing fills, and the captures with a meaning of their own that are used for another.
void check_captures(const Spots& files, const Catalog& catalog, const GivenValues& given, bool of_site,
                    Mistakes& mistakes);

}  // namespace gpuwhy
