#pragma once

#include "diagnose/join/scene.h"
#include "model/report.h"

namespace gpuwhy {

/// Adds to a report that has its findings what the sources rule out, and the missing sources that could change the
/// verdict. Nothing is ruled out unless the input is `in_time` for the question.
void add_coverage(const Scene& scene, bool in_time, Report& report);

}  // namespace gpuwhy
