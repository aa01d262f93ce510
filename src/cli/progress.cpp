#include "cli/progress.h"

#include <fmt/core.h>

#include <condition_variable>

#include "host/system.h"

namespace gpuwhy {

ProgressLine::ProgressLine(std::uint64_t total) {
  if (!is_terminal(stderr)) return;
  display_ = std::jthread([this, total](const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kInterval(300);
    std::mutex mutex;
    std::condition_variable_any timer;
    std::unique_lock lock(mutex);
    std::string shown;
    while (!timer.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
      shown = "Reading: " + format_bytes(static_cast<double>(done_));
      if (total >= done_) shown += " of " + format_bytes(static_cast<double>(total));
      std::fputs(fmt::format("\r{:<40}", shown).c_str(), stderr);
    }
    if (!shown.empty()) std::fputs(fmt::format("\r{:<40}\r", "").c_str(), stderr);
  });
}

}  // namespace gpuwhy
