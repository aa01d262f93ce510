#pragma once

#include "diagnose/join/telemetry.h"

// What node_exporter's counters say of a host over a time.
namespace gpuwhy {

inline constexpr double kStarved = 65;  // Per cent of a GPU's utilisation.
inline constexpr double kPinned = 0.85;
inline constexpr double kMuchIoWait = 0.15;

/// A quantity that was worked out from a curve and its like. It is empty where the host lacks them.
struct Load {
  const Curve* curve = nullptr;
  Points points;

  [[nodiscard]] double level() const { return median(points); }
  explicit operator bool() const { return !points.empty(); }
};

/// The share of all CPUs that compute. Waiting for a disk is not that.
Load cpu_busy(const Curves& host, double from, double to);
/// The share of the time in which CPUs, or else some task, wait for I/O.
Load io_wait(const Curves& host, double from, double to);
/// Seconds a read, on the slowest disk that is much read.
Load read_latency(const Curves& host, double from, double to);
/// Bytes a second that all RDMA ports send.
Load rdma_sent(const Curves& host, double from, double to);
/// Bytes a second on the Ethernet adapter that sends most.
Load ethernet_sent(const Curves& host, double from, double to);
/// The level of the curve of that field that is about the same disk or adapter; 0 where there is none.
double level_beside(const Curves& host, const FieldName& field, const Curve& other);

}  // namespace gpuwhy
