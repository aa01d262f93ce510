#pragma once

#include <span>
#include <vector>

#include "model/evidence.h"

namespace gpuwhy {

/// For how long after a boot a node is still starting its drivers and services.
inline constexpr double kBootTime = 5 * kMinute;

/// A kernel line, with as much as tells one boot from another.
struct KernelMark {
  enum class Type : std::uint8_t { other, xid, boot, driver_load };
  Type type = Type::other;
  std::uint32_t input = 0;
  std::int64_t line = 0;
  std::optional<double> date;
  std::optional<double> uptime;
  std::string_view signature;
};

/// A boot, or a new load of the GPU's driver. A line such as "-- Boot --" has no clock, so its date is a range.
struct Restart {
  double earliest = -kForever;
  double latest = kForever;
  bool of_kernel = false;  ///< The whole node started again, not only the driver.
};

/// Lines that one log holds of one boot, or of one load of the driver.
struct LogSection {
  int log = 0;                     ///< Sections of one log follow each other in time. A file may hold several logs.
  std::optional<Restart> restart;  ///< It is missing where the log begins in the middle of a boot.
  bool dated = false;
  std::span<const KernelMark> marks;
};

/// Cuts one node's marks, which are in the order of their files and lines, wherever a log or a boot begins.
std::vector<LogSection> sections_of(std::span<const KernelMark> marks);

}  // namespace gpuwhy
