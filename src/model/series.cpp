#include "model/series.h"

#include <cmath>
#include <numeric>

namespace gpuwhy {

bool has_bit(double flags, std::uint32_t bits) {
  constexpr double kLargest = 1e18;
  return flags > 0 && flags < kLargest && (static_cast<std::uint64_t>(flags) & bits) != 0;
}

void Thinner::add(Points& points, Point point) {
  if (last_is_extra_) points.pop_back();
  if (points.size() == kMostPoints) {
    for (std::size_t i = 0; i < kMostPoints / 2; ++i) points[i] = points[2 * i];
    points.resize(kMostPoints / 2);
    stride_ *= 2;
  }
  last_is_extra_ = count_++ % stride_ != 0;
  points.push_back(point);
}

void put_in_order(Points& points) {
  const auto earlier = [](const Point& a, const Point& b) {
    return a.time != b.time ? a.time < b.time : a.value > b.value;
  };
  if (!std::ranges::is_sorted(points, earlier)) std::ranges::sort(points, earlier);
  const auto same_time = [](const Point& a, const Point& b) { return a.time == b.time; };
  points.erase(std::unique(points.begin(), points.end(), same_time), points.end());
}

Points spread(Samples samples, std::size_t most) {
  if (samples.size() <= most) return {samples.begin(), samples.end()};
  Points points(most);
  for (std::size_t i = 0; i < most; ++i) points[i] = samples[i * (samples.size() - 1) / (most - 1)];
  return points;
}

Samples between(Samples samples, double from, double to) {
  const auto first = std::ranges::lower_bound(samples, from, {}, &Point::time);
  return {first, std::ranges::upper_bound(first, samples.end(), to, {}, &Point::time)};
}

Samples part_of(Samples samples, double from, double to) {
  const auto at = [&](double share) {
    return samples.begin() + std::lround(share * static_cast<double>(samples.size()));
  };
  return {at(from), at(to)};
}

double duration(Samples samples) { return samples.empty() ? 0 : samples.back().time - samples.front().time; }

double spacing(Samples samples) {
  std::vector<double> gaps;
  gaps.reserve(samples.size());
  for (std::size_t i = 1; i < samples.size(); ++i) gaps.push_back(samples[i].time - samples[i - 1].time);
  return median(std::move(gaps));
}

std::optional<double> value_near(Samples samples, double time, double reach) {
  auto nearest = std::ranges::lower_bound(samples, time, {}, &Point::time);
  if (nearest != samples.begin() && (nearest == samples.end() || time - nearest[-1].time < nearest->time - time))
    --nearest;
  if (nearest == samples.end() || std::abs(nearest->time - time) > reach) return std::nullopt;
  return nearest->value;
}

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  // Between two values, the one that lies further out.
  const double place = share * static_cast<double>(values.size() - 1);
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(share > 0.5 ? std::ceil(place) : place);
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

double quantile(Samples samples, double share) {
  std::vector<double> values(samples.size());
  std::ranges::transform(samples, values.begin(), &Point::value);
  return quantile(std::move(values), share);
}

double mean(Samples samples) {
  const double sum = std::accumulate(samples.begin(), samples.end(), 0.0,
                                     [](double so_far, const Point& point) { return so_far + point.value; });
  return samples.empty() ? 0 : sum / static_cast<double>(samples.size());
}

double slope(Samples samples) {
  const std::size_t apart = (samples.size() + 1) / 2;
  std::vector<double> slopes;
  for (std::size_t i = 0; i + apart < samples.size(); ++i) {
    const Point& later = samples[i + apart];
    if (later.time > samples[i].time)
      slopes.push_back((later.value - samples[i].value) / (later.time - samples[i].time));
  }
  return median(std::move(slopes));
}

Points gains(Samples counter) {
  Points gained;
  gained.reserve(counter.size());
  double total = 0;
  double before_zero = 0;
  int zeros = 0;
  for (std::size_t i = 0; i < counter.size(); ++i) {
    double previous = counter[i > 0 ? i - 1 : 0].value;
    if (previous > 0) before_zero = previous;
    zeros = previous > 0 ? 0 : zeros + 1;
    if (previous == 0 && zeros <= kBriefZero && counter[i].value >= before_zero) previous = before_zero;
    total += std::max(0.0, counter[i].value - previous);
    gained.push_back({counter[i].time, total});
  }
  return gained;
}

double rise(Samples samples) { return samples.empty() ? 0 : samples.back().value - samples.front().value; }

Points rates(Samples counter) {
  Points each;
  for (std::size_t i = 1; i < counter.size(); ++i) {
    const Samples pair = counter.subspan(i - 1, 2);
    if (rise(pair) >= 0 && duration(pair) > 0) each.push_back({counter[i].time, rise(pair) / duration(pair)});
  }
  return each;
}

}  // namespace gpuwhy
