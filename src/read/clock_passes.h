#pragma once

#include <map>

#include "model/evidence.h"

namespace gpuwhy {

/// Numbers the stretches of one file in which a host's clock only runs forward. A new one is a boot, or another log.
class ClockPasses {
 public:
  /// Takes the events of nodes in the order of the file.
  int pass_of(const Event& event);

 private:
  struct HostClock {
    When when;
    std::int64_t line = 0;
    int pass = 0;
  };
  std::map<std::string, HostClock> by_host_;
  int passes_ = 0;
};

}  // namespace gpuwhy
