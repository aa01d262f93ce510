#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/level.h"
#include "model/time.h"

namespace gpuwhy {

/// A line of a log, and what its prefixes say. The views last until the next line.
struct Line {
  std::int64_t number = 0;
  std::string_view text;     ///< All of it, without colour codes.
  std::string_view message;  ///< What follows the prefixes, trimmed.
  std::size_t indent = 0;    ///< Blanks between the prefixes and the message.

  std::string_view host;
  std::string_view service;  ///< A pod, a Compose service or a program in syslog, of which one log may hold several.
  std::optional<int> rank;
  std::optional<int> task;
  std::optional<int> pid;
  std::optional<Stamp> stamp;
  std::optional<double> uptime;
  Level level = Level::none;  ///< The gravest that a prefix gives.
  int repeats = 1;            ///< From syslog's "message repeated".
  bool system = false;        ///< From the kernel's log, syslog or the journal.
  bool command = false;       ///< Typed at a shell prompt.
  bool measured = false;      ///< If it shows progress, its numbers are wanted.
};

}  // namespace gpuwhy
