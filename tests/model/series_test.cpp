#include "model/series.h"

#include <gtest/gtest.h>

#include <random>

namespace gpuwhy {
namespace {

TEST(Thinner, KeepsTheEndsAndAnEvenSpread) {
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    const std::size_t count = 1 + random() % (30 * kMostPoints);
    Points points;
    Thinner thinner;
    for (std::size_t i = 0; i < count; ++i) thinner.add(points, {static_cast<double>(i), 0});
    ASSERT_LE(points.size(), kMostPoints);
    ASSERT_GE(points.size(), std::min(count, kMostPoints / 2));
    EXPECT_EQ(duration(points), static_cast<double>(count - 1));
    for (std::size_t i = 1; i + 1 < points.size(); ++i) ASSERT_EQ(points[i].time - points[i - 1].time, points[1].time);
  }
}

TEST(Gains, NeverCountMoreThanHappenedWhateverTheResets) {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    Points counter{{0, static_cast<double>(random() % 100'000)}};
    double happened = 0;
    double unseen = 0;  // In the step of a reset, and the one after.
    for (int i = 1; i < 50; ++i) {
      const auto more = static_cast<double>(random() % 10);
      const bool resets = random() % 20 == 0;
      happened += more;
      if (resets || counter.back().value == 0) unseen += more;
      counter.push_back({static_cast<double>(i), resets ? 0 : counter.back().value + more});
    }
    EXPECT_LE(rise(gains(counter)), happened);
    EXPECT_GE(rise(gains(counter)), happened - unseen);
  }
}

TEST(Slope, IsNotMovedByOutliers) {
  std::mt19937 random(3);
  Points line;
  for (int i = 0; i < 100; ++i) line.push_back({15.0 * i, random() % 8 == 0 ? 1e9 : 30.0 * i});
  EXPECT_DOUBLE_EQ(slope(line), 2);
}

}  // namespace
}  // namespace gpuwhy
