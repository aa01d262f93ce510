#pragma once

#include "diagnose/analysis.h"

namespace gpuwhy {

/// Each lead but the verdict's, with why it is not the verdict. Those of one incident that share their cause and their
/// reason are counted as one entry.
std::vector<Candidate> candidates_of(const Analysis& analysis);

}  // namespace gpuwhy
