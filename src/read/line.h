#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "catalog/prefixes.h"
#include "model/line.h"

namespace gpuwhy {

/// The text without terminal colour and cursor codes, and with spaces for the no-break ones that a browser pastes.
std::string plain_text(std::string_view text);
/// Strips any stack of prefixes from a line that has no colour codes.
Line parse_line(const Prefixes& prefixes, std::string_view text, std::int64_t number);

}  // namespace gpuwhy
