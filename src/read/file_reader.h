#pragma once

#include <functional>

#include "read/format.h"
#include "read/scanner.h"

namespace gpuwhy {

/// The evidence in one file that is no archive. What is wrong with the file is noted on its Input, never thrown. An
/// export has an Input for each of its writers.
Evidence read_text(const std::string& name, Stream& bytes, Origin origin, const Routes& routes,
                   const ScanOptions& options);
/// The evidence that `read` leaves on a fresh desk. A ReadError becomes the input's problem.
Evidence read_with(const std::string& name, Origin origin, const Routes& routes,
                   const std::function<void(const Desk&)>& read);

}  // namespace gpuwhy
