#include "catalog/prefixes.h"

namespace gpuwhy {

void read_prefixes(Entry& /*file*/, Prefixes& /*prefixes*/, bool /*of_site*/) {}

}  // namespace gpuwhy
