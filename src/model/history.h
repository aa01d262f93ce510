#pragma once

#include <array>

#include "model/record.h"
#include "model/report.h"

// What is remembered of GPUs. Times are seconds since 1970, in UTC.
namespace gpuwhy {

/// Whose work a process is.
struct Workload {
  std::string job;
  std::string pod;
  std::string space;
  std::string user;
  std::string image;
  std::string command;

  /// Names a program, which is its user, image and command line. Empty where the command is not known.
  [[nodiscard]] std::string program() const;
  /// What agents and servers know it by: the job's id, or NAMESPACE/POD.
  [[nodiscard]] std::string id() const { return job.empty() && !pod.empty() ? space + '/' + pod : job; }
  /// "job 88123 of alice", "pod ml/tune-0", "alice".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool empty() const { return job.empty() && pod.empty() && user.empty() && command.empty(); }
  bool operator==(const Workload&) const = default;
};
Workload workload_in(const Record& record);
Record& set_workload(Record& record, const Workload& workload);

/// The causes of the events that a process can raise as often as it likes.
inline constexpr std::array kCausedAtWill{CauseId::illegal_memory_access, CauseId::inconclusive};

/// A kernel line or a driver's event, with its repeats.
struct PastEvent {
  std::string key;  ///< Unique, and given by whoever saw it.
  std::string boot;
  Subject subject;
  Workload workload;
  KindName kind;  ///< As an Event's.
  SignatureName signature;
  CauseName cause;  ///< Empty where it shows no fault.
  std::string means;
  std::string message;
  Captures captures;
  std::optional<int> xid;
  std::optional<double> first;
  std::optional<double> last;
  std::optional<double> first_uptime;
  std::optional<double> last_uptime;
  double recorded = 0;
  std::int64_t count = 1;
  Origin origin = Origin::kernel;
  bool quiet = false;        ///< It came during a driver upgrade or a MIG change, and raises nothing.
  bool maybe_known = false;  ///< It is from a log that may have been read before. This is not kept.

  /// One that went through, or was tried.
  [[nodiscard]] bool is_reset() const { return kind == Kind::gpu_reset || kind == Kind::reset_attempt; }
  [[nodiscard]] double latest() const { return last.value_or(recorded); }
  /// Whether the two may be the same lines, as two logs or two readings of one log have them.
  [[nodiscard]] bool overlaps(const PastEvent& other) const;
};
Record record_of(const PastEvent& event);

struct PastIncident {
  std::string id;
  Subject subject;
  Workload workload;
  CauseName cause;
  std::string owner;
  std::string severity;
  std::string confidence;
  std::string summary;
  std::string advice;
  CauseName first_cause;  ///< The one that its alert named.
  std::optional<int> xid;
  double opened = 0;
  std::optional<double> closed;
};

/// A time for which a card sat in one slot.
struct Stay {
  Subject subject;
  std::string model;
  std::string serial;
  std::string driver;
  std::string boot;  ///< The last in which it was seen.
  double first = 0;
  double last = 0;
};

/// A counter on a day on which it changed, or was first seen.
struct Count {
  std::string uuid;
  std::string field;
  double time = 0;
  double was = 0;
  double value = 0;
};

struct History {
  std::vector<Stay> stays;
  std::vector<PastEvent> events;
  std::vector<PastIncident> incidents;
  std::vector<Count> counts;
};

/// A short name that is the same for the same parts, in every release.
std::string name_for(std::initializer_list<std::string_view> parts, std::size_t digits = 16);

}  // namespace gpuwhy
