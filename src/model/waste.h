#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "model/report.h"

namespace gpuwhy {

/// What a GPU-hour costs.
struct Prices {
  std::optional<double> usual;
  std::map<std::string, double, std::less<>> by_model;  ///< By whole words of the model's name; the longest counts.
  std::string currency = "$";

  [[nodiscard]] std::optional<double> of(std::string_view model) const;
  [[nodiscard]] bool given() const { return usual || !by_model.empty(); }
};

constexpr bool is_price(double value) { return value >= 0 && value <= 1e6; }

/// How an hour was lost, in order of precedence. Downtime and idleness are measured; a slowdown is an estimate.
enum class LossKind : std::uint8_t { downtime, idle, slowdown };
constexpr std::array<std::string_view, 3> names(LossKind /*type*/) { return {"downtime", "idle", "slowdown"}; }

/// What waste gives as the cause of the hours of a node that was out of service.
inline constexpr std::string_view kNodeDrained = "node_drained";

/// A GPU is idle below this utilisation, which monitoring alone can cause.
inline constexpr double kIdlePercent = 5;
/// A shorter pause is part of a job's work: a start, a checkpoint, an evaluation.
inline constexpr double kShortestIdle = 30 * kMinute;

/// Whose GPU-hours they were.
struct Account {
  std::string job;
  std::string user;  ///< Or the namespace.
  std::string node;
  std::string model;
  bool operator<(const Account& other) const {
    return std::tie(job, user, node, model) < std::tie(other.job, other.user, other.node, other.model);
  }
};

/// GPU-hours, and their price where one is known.
struct Amount {
  double hours = 0;
  std::optional<double> money;
  Amount& operator+=(const Amount& more);
};

struct WasteRow {
  Account account;
  CauseName cause;
  LossKind kind = LossKind::idle;
  Amount amount;
};

/// The hours of one cause, job, user or node.
struct WasteGroup {
  std::string name;
  Amount wasted;
  std::array<double, 3> hours_by_kind{};
  std::string main_cause;
  double held_hours = 0;
  double sampled_hours = 0;  ///< Those of the held hours for which utilisation is known.
  double busy_hours = 0;     ///< Less those that were busy and wasted.

  [[nodiscard]] std::optional<double> utilisation() const;
};

/// Every list has the worst first.
struct Waste {
  std::optional<double> from;
  std::optional<double> to;
  int gpus = 0;
  std::string currency;
  bool priced = false;
  WasteGroup total;
  double free_hours = 0;  ///< Seen, and held by nobody.
  std::vector<WasteGroup> by_cause, by_job, by_user, by_node;
  std::vector<WasteRow> rows;
  std::map<std::string, std::string> remedies;  ///< By cause.
  std::vector<std::string> notes;
  std::vector<NotChecked> not_checked;
  std::vector<Input> inputs;
  std::vector<Request> requests;
  Timeline timeline;
};

}  // namespace gpuwhy
