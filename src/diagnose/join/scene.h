#pragma once

#include <map>
#include <set>
#include <span>

#include "diagnose/join/episode.h"
#include "diagnose/join/pace.h"
#include "diagnose/join/telemetry.h"
#include "diagnose/question.h"

namespace gpuwhy {

/// Things that are further apart than this have nothing to do with each other.
inline constexpr double kLongAgo = 7 * kDay;

/// One attempt of one job. Logs that name no job make one run together.
struct Run {
  std::string job;
  int attempt = 0;
  std::vector<const Event*> events;       ///< From its own logs.
  std::vector<const JobRecord*> records;  ///< The job's first, then its steps or its pods.
  std::set<std::string> nodes;
  bool nodes_certain = false;  ///< They are hosts' names, not containers'.
  std::map<int, Subject> ranks;
  int world_size = 0;
  std::optional<double> start;
  std::optional<double> end;
  std::optional<double> last_progress;
  std::map<const Event*, Outlived> outlived;  ///< Failures that did not end it. These four are as in an Episode.
  std::map<const Event*, const Event*> wrappers;
  const Event* last_sign = nullptr;
  LogEnding ending = LogEnding::silent;
  bool failed = false;      ///< By its logs, or by the scheduler.
  bool superseded = false;  ///< A later attempt of the job took over.

  /// How its GPUs are known, ever more firmly: they were in use; the same, where no job had them; its log's ranks were
  /// on them; Slurm allocated them; the exporter labelled them.
  enum class Basis : std::uint8_t { none, use, unowned, log, allocation, labels };
  Basis basis = Basis::none;
  std::vector<Seat> seats;
  double gpus = 0;   ///< How many it has; 0 where nothing says.
  std::string user;  ///< Or namespace, by the labels.
  Names candidates;  ///< The jobs that it may be, where they share its node.
  bool of_pods = false;
  bool serves = false;  ///< By its name, its pods wait for requests, each by itself.
  std::vector<const Progress*> progress;
  std::vector<const FlightRecord*> flights;
  Pace pace;

  /// The first of its events of that kind.
  [[nodiscard]] const Event* find(const KindName& kind) const;
  /// The rank that ran as that process, or on that GPU.
  [[nodiscard]] const Subject* rank_of(const Subject& subject) const;
  /// A setting that it printed as it started.
  [[nodiscard]] std::optional<double> setting(const KindName& kind) const;
  /// The last time at which it is known to have been there.
  [[nodiscard]] std::optional<double> last_seen() const;
};

/// The evidence once it is joined: one clock, one name for each node and GPU, and each job's lines together.
/// It points into itself, so it stays where it was made.
struct Scene {
  Scene(Evidence joined, const Catalog& known, const Question& asked)
      : evidence(std::move(joined)), catalog(known), question(asked) {}
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  Evidence evidence;
  const Catalog& catalog;
  const Question& question;
  std::optional<double> since;  ///< The question's times, on the evidence's clock.
  std::optional<double> until;
  Telemetry telemetry;
  std::set<std::string> shared_nodes;  ///< Where nothing says which of several jobs had which GPU.
  std::vector<Run> runs;
  std::optional<std::size_t> focus;  ///< The run in question.
  std::map<KindName, std::vector<const Event*>> by_kind;
  ByName<std::string> node_by_address;
  std::set<std::string, std::less<>> nodes;
  std::map<std::uint32_t, double> clock_shifts;  ///< By input: what was added to a clock of unknown zone.
  bool slurm = false;                            ///< Which scheduler the commands in the advice are for.
  bool kubernetes = false;

  [[nodiscard]] const Signature& meaning(const Event& event) const { return catalog.signature(event.signature); }
  [[nodiscard]] std::span<const Event* const> events(const KindName& kind) const;
  [[nodiscard]] const Run* focused() const { return focus ? &runs[*focus] : nullptr; }
  [[nodiscard]] bool has_format(std::string_view format) const;
  /// False where the question names another job, node or GPU.
  [[nodiscard]] bool asks_about(const Run& run) const;
  [[nodiscard]] bool asks_about(const Subject& subject) const;
  /// Whether the user gave a symptom that this cause can have.
  [[nodiscard]] bool fits_symptom(const CauseName& cause) const {
    return catalog.in_group(GroupName(question.symptom), cause);
  }
};

}  // namespace gpuwhy
