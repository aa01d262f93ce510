// Finds out which container a file is in.
#include <fmt/core.h>

#include "read/exports/containers.h"
#include "read/exports/exports.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kStartOfFile = 64 << 10;
constexpr std::size_t kLargestPaste = 8 << 20;  // A larger file is held whole only on clear signs of a container.

struct Container {
  bool (*read)(ExportedLog&, const Routes&);
  bool only_pastes = false;
};

constexpr std::array<Container, 5> kContainers{
    {{read_notebook}, {read_json_export}, {read_csv_export}, {read_wrapped, true}, {read_newest_first}}};

std::optional<ExportedLog> open_whole(const Container& container, bool is_clear, TextStream& text, const Desk& desk) {
  const std::size_t most = is_clear ? kLargestExport : kLargestPaste;
  try {
    ExportedLog log(text.ahead(most + 1));
    if (log.file.size() > most) throw ReadError(fmt::format("is an export larger than {} MiB", most >> 20));
    if (container.read(log, desk.routes)) return log;
  } catch (const ReadError& error) {
    if (is_clear) desk.recorder.problem(fmt::format("{}, so it was searched as it stands: export less", error.what()));
  }
  return std::nullopt;
}

}  // namespace

std::optional<ExportedLog> open_export(TextStream& text, const Desk& desk) {
  for (const Container& container : kContainers) {
    ExportedLog start(text.ahead(kStartOfFile));
    if (!container.read(start, desk.routes)) continue;
    const bool is_clear = !container.only_pastes && 5 * start.plain_bytes < 4 * start.file.size();
    auto log = start.file.size() < kStartOfFile ? std::move(start) : open_whole(container, is_clear, text, desk);
    if (!log) continue;
    if (!text.problem().empty()) {
      // That the file could not be read explains why its end is missing.
      log->problem = text.problem();
      log->incomplete = true;
    }
    return log;
  }
  return std::nullopt;
}

}  // namespace gpuwhy
