#include "diagnose/leads/host_load.h"

namespace gpuwhy {
namespace {

const Curve* beside(const Curves& host, const FieldName& field, const Curve& other) {
  for (const Curve* curve : host.all(field)) {
    if (curve->series->device == other.series->device) return curve;
  }
  return nullptr;
}

/// The rates of all the counters of a field, added or averaged.
Load combined(const Curves& host, const FieldName& field, double from, double to, bool average) {
  std::map<double, std::pair<double, int>> by_time;
  for (const Curve* curve : host.all(field)) {
    for (const Point& rate : rates(between(curve->points, from, to))) {
      by_time[rate.time].first += rate.value;
      ++by_time[rate.time].second;
    }
  }
  Load load{host.find(field)};
  for (const auto& [time, sum] : by_time) load.points.push_back({time, average ? sum.first / sum.second : sum.first});
  return load;
}

}  // namespace

Load cpu_busy(const Curves& host, double from, double to) {
  Load load = combined(host, Field::host_cpu_idle_seconds, from, to, true);
  if (!load) {
    const Samples busy = between(host[Field::host_cpu_busy], from, to);
    return {host.find(Field::host_cpu_busy), {busy.begin(), busy.end()}};
  }
  const Load waiting = combined(host, Field::host_cpu_wait_seconds, from, to, true);
  for (Point& point : load.points)
    point.value = std::clamp(1 - point.value - value_near(waiting.points, point.time, 0).value_or(0), 0.0, 1.0);
  return load;
}

Load io_wait(const Curves& host, double from, double to) {
  Load load = combined(host, Field::host_cpu_wait_seconds, from, to, true);
  return load ? load : combined(host, Field::host_io_wait_seconds, from, to, true);
}

Load read_latency(const Curves& host, double from, double to) {
  constexpr double kMuchRead = 10;  // A second. A disk that is hardly read may be slow and hold nothing back.
  Load slowest;
  for (const Curve* seconds : host.all(Field::host_disk_read_seconds)) {
    const Curve* reads = beside(host, Field::host_disk_reads, *seconds);
    const Points counts = reads != nullptr ? rates(between(reads->points, from, to)) : Points();
    Load disk{seconds};
    for (const Point& rate : rates(between(seconds->points, from, to))) {
      const double count = value_near(counts, rate.time, 0).value_or(0);
      disk.points.push_back({rate.time, count >= kMuchRead ? rate.value / count : 0});
    }
    if (!slowest || disk.level() > slowest.level()) slowest = std::move(disk);
  }
  return slowest;
}

Load rdma_sent(const Curves& host, double from, double to) {
  return combined(host, Field::host_rdma_sent_bytes, from, to, false);
}

Load ethernet_sent(const Curves& host, double from, double to) {
  Load busiest;
  for (const Curve* sent : host.all(Field::host_net_sent_bytes)) {
    const std::string& device = sent->series->device;
    if (device == "lo" || device.starts_with("ib")) continue;
    Load adapter{sent, rates(between(sent->points, from, to))};
    const auto weight = [&](const Load& load) {
      // A container's end of a virtual pair carries the same bytes as the real adapter, and is not the limit.
      return load.level() * (level_beside(host, Field::host_net_speed, *load.curve) > 0 ? 1.1 : 1);
    };
    if (!busiest || weight(adapter) > weight(busiest)) busiest = std::move(adapter);
  }
  return busiest;
}

double level_beside(const Curves& host, const FieldName& field, const Curve& other) {
  const Curve* curve = beside(host, field, other);
  return curve != nullptr ? median(curve->points) : 0;
}

}  // namespace gpuwhy
