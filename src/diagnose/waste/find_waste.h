#pragma once

#include "catalog/catalog.h"
#include "diagnose/question.h"

namespace gpuwhy {

struct Analysis;

/// The hours that an analysis's incidents and idle GPUs have lost.
Waste waste_of(const Analysis& analysis);
/// The waste of a new analysis, for a caller that needs no other view of it.
Waste find_waste(Evidence evidence, const Catalog& catalog, const Question& question, const Stamp& now);

}  // namespace gpuwhy
