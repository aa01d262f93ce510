#pragma once

#include <functional>
#include <set>

#include "host/http.h"

namespace gpuwhy {

/// Seconds since 1970, in UTC.
struct TimeRange {
  double from = 0;
  double to = 0;
};

/// The query API of Prometheus, which Thanos, Mimir and VictoriaMetrics share. Replies are handed on as they came.
/// A query that is too large for the server is asked again in parts; any other failure is a ServerError.
class Prometheus {
 public:
  using Take = std::function<void(std::string_view reply)>;

  explicit Prometheus(const HttpOptions& options) : url_(options.url), http_(options) {}

  std::set<std::string> metric_names(TimeRange range);
  /// The last point is at the end of the range.
  void over_range(const std::string& query, TimeRange range, double step, const Take& take);
  /// Evaluates a query that adds up the given seconds before its time, for each day of the range.
  void over_days(const std::function<std::string(double seconds)>& query, TimeRange range, const Take& take);

 private:
  /// False where the server refuses for size, and a smaller query may still be tried.
  [[nodiscard]] bool succeeded(const HttpReply& reply, bool may_split) const;
  void in_parts(const std::string& query, TimeRange range, double step, const Take& take, int splits);
  void in_halves(const std::function<std::string(double)>& query, TimeRange range, const Take& take, int splits);

  std::string url_;
  HttpClient http_;
};

/// The text as a PromQL string, and as a part of a regular expression that matches only itself.
std::string promql_string(std::string_view text);
std::string promql_literal(std::string_view text);

}  // namespace gpuwhy
