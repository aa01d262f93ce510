#pragma once

#include "read/exports/exported_log.h"
#include "read/routes.h"

// Each reader takes one container off `log.file`, and returns whether the file is in that container. It is tried on the
// start of every file first, so it must give up quickly on a plain log.
namespace gpuwhy {

/// A Jupyter notebook: the output of its cells, in the order in which they ran.
bool read_notebook(ExportedLog& log, const Routes& routes);
/// Entries as JSON: one to a line, in an array, or in a service's reply. Plain lines may stand between them.
bool read_json_export(ExportedLog& log, const Routes& routes);
/// A delimited table with a column for the message.
bool read_csv_export(ExportedLog& log, const Routes& routes);
/// Lines before which logcli or Grafana put the time and the labels.
bool read_viewer_text(ExportedLog& log, const Routes& routes);
/// Plain text that runs backwards in time.
bool read_newest_first(ExportedLog& log, const Routes& routes);
/// Plain text whose long lines were broken at a fixed width.
bool read_wrapped(ExportedLog& log, const Routes& routes);

}  // namespace gpuwhy
