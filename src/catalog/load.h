#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "catalog/catalog.h"

namespace gpuwhy {

struct CatalogFile {
  std::string name;
  std::string text;
};

/// Mistakes in catalogue files. Each line of the message begins "file:line: ".
struct CatalogError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The version of the file format that this program reads.
inline constexpr int kCatalogVersion = 1;

/// Builds and validates a whole catalogue. Signatures take precedence in the order of the files.
/// `format_anchors` are the literals that the readers ask for, which the same scan finds.
Catalog load_catalog(const std::vector<CatalogFile>& files, const Names& format_anchors);
/// Adds a site's rules, which take precedence. An entry with a known id or number changes only the keys that it gives.
void add_site_rules(Catalog& catalog, const std::vector<CatalogFile>& files);

}  // namespace gpuwhy
