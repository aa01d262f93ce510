#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace gpuwhy {

/// Shows how much has been read, on standard error, if that is a terminal and the scan takes long enough to need it.
class ProgressLine {
 public:
  /// `total` is 0 where it is not known.
  explicit ProgressLine(std::uint64_t total);
  std::atomic<std::uint64_t>* counter() { return &done_; }

 private:
  std::atomic<std::uint64_t> done_ = 0;
  std::jthread display_;
};

}  // namespace gpuwhy
