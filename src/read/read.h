#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "read/routes.h"
#include "read/scanner.h"

namespace gpuwhy {

struct ReadOptions {
  unsigned threads = 1;
  ScanOptions scan;
  std::atomic<std::uint64_t>* bytes_read = nullptr;  ///< Grows as the files are read, for a progress display.
};

/// The evidence in files and archives, in the order of the list whatever the number of threads.
Evidence read_files(const std::vector<FileEntry>& files, const Catalog& catalog, const ReadOptions& options);
/// The same for bytes in memory.
Evidence read_bytes(const std::string& name, std::string_view bytes, const Catalog& catalog,
                    const ScanOptions& options = {});
/// The series in a metrics server's reply to a query for that metric.
Evidence read_reply(const std::string& name, std::string_view metric, std::string_view reply, const Routes& routes);

}  // namespace gpuwhy
