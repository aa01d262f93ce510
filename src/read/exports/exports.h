#pragma once

#include "read/exports/exported_log.h"
#include "read/format.h"
#include "read/scanner.h"
#include "read/text_stream.h"

// Logs as services, notebooks and viewers save them. No format or signature knows of these containers.
namespace gpuwhy {

/// Takes the container off a log, which lasts as long as the stream. Nothing is consumed, so a file that is in no
/// container can then be read as it stands. So can one past the limits, for which a problem is left on the desk.
std::optional<ExportedLog> open_export(TextStream& text, const Desk& desk);

/// Reads each writer's entries, oldest first, as a plain file of its own.
Evidence read_export(ExportedLog log, const std::string& name, Origin origin, const Routes& routes,
                     const ScanOptions& options);

}  // namespace gpuwhy
