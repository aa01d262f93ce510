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

constexpr std::array<Container, 6> kContainers{{{read_notebook},
                                                {read_viewer_text},
                                                {read_json_export},
                                                {read_csv_export},
                                                {read_wrapped, true},
                                                {read_newest_first}}};

bool try_container(const Container& container, ExportedLog& log, const Desk& desk) {
  try {
    if (log.file.size() > kLargestExport)
      throw ReadError(fmt::format("is an export larger than {} MiB", kLargestExport >> 20));
    return container.read(log, desk.routes);
  } catch (const ReadError& error) {
    desk.recorder.problem(fmt::format("{}, so it was searched as it stands: export less", error.what()));
    return false;
  }
}

/// Reads all of a file whose start is in that container.
std::optional<ExportedLog> open_whole(const Container& container, bool is_clear, TextStream& text, const Desk& desk) {
  ExportedLog log(text.ahead((is_clear ? kLargestExport : kLargestPaste) + 1));
  if ((!is_clear && log.file.size() > kLargestPaste) || !try_container(container, log, desk)) return std::nullopt;
  return log;
}

}  // namespace

std::optional<ExportedLog> open_export(TextStream& text, const Desk& desk) {
  // The first entry may be a long one.
  const auto first = text.ahead(kStartOfFile);
  const bool is_long = first.size() == kStartOfFile && contains("{[", first.substr(0, 1)) && !contains(first, "\n");
  const std::size_t tried = is_long ? kLargestPaste : kStartOfFile;
  for (const Container& container : kContainers) {
    ExportedLog start(text.ahead(tried));
    if (!try_container(container, start, desk)) continue;
    const bool is_clear = !container.only_pastes && 5 * start.plain_bytes < 4 * start.file.size();
    auto log = start.file.size() < tried ? std::move(start) : open_whole(container, is_clear, text, desk);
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
