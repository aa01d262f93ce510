#include "cluster/prometheus.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "model/text.h"
#include "model/time.h"

namespace gpuwhy {
namespace {

using Json = nlohmann::json;
constexpr double kMostPointsAsked = 10'000;  // Prometheus refuses more than 11,000 in a series.
constexpr int kMostSplits = 6;

std::string seconds(double value) { return fmt::format("{:.3f}", value); }

/// The server's own words, from its JSON or else from the start of its text.
std::string message_of(const HttpReply& reply) {
  constexpr std::size_t kLongest = 300;
  const Json body = Json::parse(std::string_view(reply.body).substr(0, 64 << 10), nullptr, false);
  const auto error = body.find("error");
  const std::string text =
      error != body.end() && error->is_string() ? error->get<std::string>() : reply.body.substr(0, kLongest);
  // VictoriaMetrics repeats the query first.
  return text.size() > kLongest ? "…" + text.substr(text.size() - kLongest)
                                : std::string(trim(text.substr(0, text.find('\n'))));
}

bool is_about_size(const HttpReply& reply) {
  static constexpr std::array kMarks{"too many samples",     "maximum resolution",  "too many points",
                                     "maxSamplesPerQuery",   "maxSamplesPerSeries", "exceeds the limit",
                                     "exceeded the maximum", "limit violated"};
  return std::ranges::any_of(kMarks, [&](const char* mark) { return contains(reply.body, mark); });
}

}  // namespace

bool Prometheus::succeeded(const HttpReply& reply, bool may_split) const {
  constexpr std::size_t kStart = 200;
  const auto start = std::string_view(reply.body).substr(0, kStart);
  if (reply.status == 200 && contains(start, R"("status")") && contains(start, R"("success")")) return true;
  if (may_split && is_about_size(reply)) return false;
  if (reply.status == 401 || reply.status == 403) {
    throw ServerError(
        fmt::format("{} refuses the request (HTTP {}: {}). Check --prometheus-token-file, --prometheus-user "
                    "and --prometheus-tenant",
                    url_, reply.status, message_of(reply)));
  }
  if (reply.status < 400 || reply.status == 404) {
    if (!contains(start, R"("error")"))
      throw ServerError(
          fmt::format("{} does not answer as Prometheus does (HTTP {}). Is that the API's address, without /api/v1?",
                      url_, reply.status));
  }
  throw ServerError(fmt::format("{} answered HTTP {}: {}", url_, reply.status, message_of(reply)));
}

std::set<std::string> Prometheus::metric_names(TimeRange range) {
  const HttpReply reply =
      http_.get("/api/v1/label/__name__/values", {{"start", seconds(range.from)}, {"end", seconds(range.to)}});
  std::set<std::string> names;
  if (!succeeded(reply, false)) return names;
  const auto keep_names = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (depth == 2 && event == Json::parse_event_t::value && value.is_string()) names.insert(value.get<std::string>());
    return depth < 2;
  };
  if (Json::parse(reply.body, keep_names, false).is_discarded())
    throw ServerError(url_ + " sent a list of metrics that is cut off");
  return names;
}

void Prometheus::over_range(const std::string& query, TimeRange range, double step, const Take& take) {
  range.from = range.to - std::floor((range.to - range.from) / step) * step;
  while (range.from <= range.to) {
    const double end = std::min(range.to, range.from + (kMostPointsAsked - 1) * step);
    in_parts(query, {range.from, end}, step, take, 0);
    range.from = end + step;
  }
}

void Prometheus::in_parts(const std::string& query, TimeRange range, double step, const Take& take, int splits) {
  // VictoriaMetrics moves the times to suit its cache, unless that is off. The others ignore the parameter.
  const HttpReply reply = http_.post("/api/v1/query_range", {{"query", query},
                                                             {"start", seconds(range.from)},
                                                             {"end", seconds(range.to)},
                                                             {"step", seconds(step)},
                                                             {"nocache", "1"}});
  if (succeeded(reply, splits < kMostSplits && range.from < range.to)) return take(reply.body);
  const double middle = range.from + std::floor((range.to - range.from) / step / 2) * step;
  in_parts(query, {range.from, middle}, step, take, splits + 1);
  in_parts(query, {middle + step, range.to}, step, take, splits + 1);
}

void Prometheus::over_days(const std::function<std::string(double)>& query, TimeRange range, const Take& take) {
  while (range.to - range.from >= 1) {
    const double end = std::min(range.to, range.from + kDay);
    in_halves(query, {range.from, end}, take, 0);
    range.from = end;
  }
}

void Prometheus::in_halves(const std::function<std::string(double)>& query, TimeRange range, const Take& take,
                           int splits) {
  // Half a second off the grid, so that no point lies on the edge between two parts and counts in both.
  const HttpReply reply = http_.post(
      "/api/v1/query", {{"query", query(range.to - range.from)}, {"time", seconds(range.to + 0.5)}, {"nocache", "1"}});
  if (succeeded(reply, splits < kMostSplits && range.to - range.from >= 2)) return take(reply.body);
  const double middle = std::floor((range.from + range.to) / 2);
  in_halves(query, {range.from, middle}, take, splits + 1);
  in_halves(query, {middle, range.to}, take, splits + 1);
}

std::string promql_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string promql_literal(std::string_view text) {
  std::string literal;
  for (const char c : text) {
    if (has(std::string_view(R"(\.+*?()|[]{}^$)"), c)) literal += '\\';
    literal += c;
  }
  return literal;
}

}  // namespace gpuwhy
