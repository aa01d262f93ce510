#include "read/held_rows.h"

#include <cmath>
#include <span>
#include <utility>

namespace gpuwhy {
namespace {

void spread_over_minutes(std::span<HeldRows::Row> rows) {
  while (!rows.empty()) {
    const auto minute = rows.front().time;
    const auto end = std::ranges::find_if(rows, [&](const HeldRows::Row& row) { return row.time != minute; });
    const std::span<HeldRows::Row> same(rows.begin(), end);
    rows = rows.subspan(same.size());
    if (!minute) continue;
    std::map<std::string_view, std::pair<int, int>> counts;  // Of each GPU: all its rows, and those that were spread.
    for (const HeldRows::Row& row : same) ++counts[row.gpu].first;
    for (HeldRows::Row& row : same) {
      auto& [all, spread] = counts[row.gpu];
      // Rows that name no GPU and share a time may be of several.
      if (!row.gpu.empty()) row.time = *minute + kMinute * spread++ / all;
    }
  }
}

}  // namespace

bool HeldRows::was_rewritten(std::string_view time) {
  return !time.empty() && (std::ranges::count(time, ':') < 2 || !parse_stamp(time));
}

void HeldRows::add(Row row, std::string_view time) {
  rows_.push_back(std::move(row));
  times_.add(time);
}

std::vector<HeldRows::Row> HeldRows::release(Recorder& recorder) {
  std::vector<Row> rows = std::exchange(rows_, {});
  const ColumnTimes times = std::exchange(times_, {}).finish();
  if (!times.problem.empty()) recorder.problem(times.problem, times.incomplete);
  bool whole_minutes = true;
  When all;
  for (const auto& stamp : times.stamps) all.widen(When::at(stamp));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& stamp = times.stamps[i];
    if (!stamp || !all.earliest) continue;
    rows[i].dated = times.dated;
    rows[i].time = stamp->seconds - (times.dated ? 0 : all.earliest->seconds);
    whole_minutes = whole_minutes && std::fmod(stamp->seconds, kMinute) == 0;
  }
  if (!rows.empty() && rows.back().time && rows.front().time > rows.back().time) std::ranges::reverse(rows);
  if (whole_minutes) spread_over_minutes(rows);
  return rows;
}

}  // namespace gpuwhy
