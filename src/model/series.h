#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// Samples over time, and the robust statistics that trends are judged by.
namespace gpuwhy {

struct Point {
  double time = 0;
  double value = 0;
};
using Points = std::vector<Point>;
/// Points in order of time. The statistics of none are zero.
using Samples = std::span<const Point>;

/// Samples that have no date, as `dmon` prints them, count their seconds from zero.
constexpr bool is_dated(double time) { return time > 1e8; }

/// Whether a value that is a set of flags has one of these.
bool has_bit(double flags, std::uint32_t bits);

inline constexpr std::size_t kMostPoints = 4096;

/// Keeps one series under kMostPoints by dropping every other point, again and again. The latest always stays.
class Thinner {
 public:
  void add(Points& points, Point point);

 private:
  std::size_t count_ = 0;
  std::size_t stride_ = 1;
  bool last_is_extra_ = false;
};

/// Puts them in order of time. Of several at one time the highest stays.
void put_in_order(Points& points);
/// At most `most`, evenly spread, with the first and the last.
Points spread(Samples samples, std::size_t most);

Samples between(Samples samples, double from, double to);
/// The part from one share of the samples to another: (0.5, 1) is the later half.
Samples part_of(Samples samples, double from, double to);
double duration(Samples samples);
/// The usual time from one sample to the next.
double spacing(Samples samples);
/// The value of the nearest sample, if one is within `reach`.
std::optional<double> value_near(Samples samples, double time, double reach);

double quantile(std::vector<double> values, double share);
double quantile(Samples samples, double share);
inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }
inline double median(Samples samples) { return quantile(samples, 0.5); }
double mean(Samples samples);
/// Change a second: the median over pairs that lie half the samples apart, which outliers do not move.
double slope(Samples samples);

template <class Test>
double share_of(Samples samples, Test test) {
  const auto count = std::ranges::count_if(samples, test, &Point::value);
  return samples.empty() ? 0 : static_cast<double>(count) / static_cast<double>(samples.size());
}

/// The most samples for which a zero is taken as an exporter's, and not as a reset.
inline constexpr int kBriefZero = 5;

/// A counter as what it has gained since its first sample. A reset gains nothing, and nor does the way back from a
/// brief zero, which an exporter that restarts may print.
Points gains(Samples counter);
/// How much it rose from the first sample to the last.
double rise(Samples samples);
/// A counter's gain a second, at each sample after the first. Resets are left out.
Points rates(Samples counter);

}  // namespace gpuwhy
