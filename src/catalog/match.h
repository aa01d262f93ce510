#pragma once

#include <optional>
#include <string_view>

#include "catalog/catalog.h"

namespace gpuwhy {

struct Match {
  const Signature* line = nullptr;     ///< The signature that knew the line.
  const Signature* meaning = nullptr;  ///< The same, or the class of the Xid or SXid that it carries.
  Captures captures;
  std::size_t offset = 0;  ///< Where in the message the match begins.
};

/// Whether the message holds one of the signature's anchors and matches its pattern.
bool fits(const Signature& signature, std::string_view message);
/// Matches the pattern alone: the caller has found an anchor.
std::optional<Match> match(const Catalog& catalog, const Signature& signature, std::string_view message);
/// What an Xid or SXid means, given the text after its number. Adds the captures `name` and `detail`, and `xid_number`
/// or `sxid_number`.
const Signature& decode(const Catalog& catalog, const CodeTable& table, int number, std::string_view text,
                        Captures& captures);

}  // namespace gpuwhy
