#pragma once

#include "catalog/mistakes.h"

namespace gpuwhy {

/// Finds the signatures, kinds, tags, causes, groups and fields that the files name and the catalogue, which has read
/// those files, does not have.
void check_references(const Spots& files, const Catalog& catalog, bool of_site, Mistakes& mistakes);

}  // namespace gpuwhy
