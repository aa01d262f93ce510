#include "catalog/load.h"
#include "cli/commands.h"
#include "host/files.h"
#include "host/system.h"

namespace gpuwhy {

std::string text_of_file(const std::string& path) {
  constexpr std::size_t kLargest = 4 << 20;
  try {
    return read_file(path, kLargest);
  } catch (const ReadError& error) {
    throw UsageError(path + ": " + error.what());
  }
}

Catalog catalog_with(const std::vector<std::string>& rule_files) {
  Catalog catalog = builtin_catalog();
  std::vector<CatalogFile> files;
  files.reserve(rule_files.size());
  for (const auto& path : rule_files) files.push_back({path, text_of_file(path)});
  if (!files.empty()) add_site_rules(catalog, files);
  return catalog;
}

TextStyle style_of_output(bool verbose) {
  constexpr int kWidest = 160;
  return {wants_colour(stdout), verbose, std::min(terminal_width(stdout, TextStyle{}.width), kWidest)};
}

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write to standard output");
  }
}

}  // namespace gpuwhy
