#pragma once

#include "catalog/catalog.h"

namespace gpuwhy {

/// One sentence for each anchor that has no example, and for each example that its own signature would not get.
Names example_mistakes(const Catalog& catalog);

}  // namespace gpuwhy
