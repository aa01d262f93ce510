#pragma once

#include "catalog/catalog.h"
#include "diagnose/question.h"

namespace gpuwhy {

struct Analysis;

/// An analysis as a person or a program reads it.
Report report_of(const Analysis& analysis);
/// The report of a new analysis, for a caller that needs no other view of it.
Report diagnose(Evidence evidence, const Catalog& catalog, const Question& asked, const Stamp& now);

}  // namespace gpuwhy
