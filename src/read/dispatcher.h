#pragma once

#include <functional>

#include "read/format.h"
#include "read/scanner.h"

namespace gpuwhy {

/// Adds to a line what the container that held it says: its host, time or level. `Line::number` tells which line it is.
using Envelope = std::function<void(Line&)>;

/// Reads plain text, and hands each line that matters to the formats and signatures that want it.
void read_lines(Stream& text, const Desk& desk, const ScanOptions& options, const Envelope& envelope = {});

}  // namespace gpuwhy
