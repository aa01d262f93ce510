#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gpuwhy {

/// The level that a logger gave a line.
enum class Level : std::uint8_t { none, debug, info, warning, error, fatal };
constexpr std::array<std::string_view, 6> names(Level /*type*/) {
  return {"none", "debug", "info", "warning", "error", "fatal"};
}

}  // namespace gpuwhy
