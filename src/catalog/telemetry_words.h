#pragma once

#include "catalog/catalog.h"

namespace gpuwhy {

class Entry;

/// Reads the keys of catalog/metrics.yaml from a file. What a site adds comes before what is there.
void read_telemetry_words(Entry& file, Catalog& catalog, bool of_site);

}  // namespace gpuwhy
