#pragma once

#include "model/history_view.h"

// The nouns of recovering, verifying and returning a GPU. docs/recovery.md is the runbook.
namespace gpuwhy {

/// What it takes to mend a GPU, ever more gravely. A repair is a reset that waits for the jobs to finish.
enum class Remedy : std::uint8_t { none, repair, reset, reboot, quarantine };
enum class Stage : std::uint8_t { drain, release, reset, reboot, verify, resume, quarantine };
/// How far a recovery may go.
enum class Reach : std::uint8_t { advise, drain, reset, reboot };
enum class Ending : std::uint8_t { untouched, recovered, drained, quarantined, rebooting, stopped, aborted };
enum class Result : std::uint8_t { passed, skipped, unproven, failed };

constexpr std::array<std::string_view, 5> names(Remedy /*type*/) {
  return {"none", "repair", "reset", "reboot", "quarantine"};
}
constexpr std::array<std::string_view, 7> names(Stage /*type*/) {
  return {"drain", "release", "reset", "reboot", "verify", "resume", "quarantine"};
}
constexpr std::array<std::string_view, 4> names(Reach /*type*/) { return {"advise", "drain", "reset", "reboot"}; }
constexpr std::array<std::string_view, 7> names(Ending /*type*/) {
  return {"untouched", "recovered", "drained", "quarantined", "rebooting", "stopped", "aborted"};
}
constexpr std::array<std::string_view, 4> names(Result /*type*/) { return {"passed", "skipped", "unproven", "failed"}; }

/// One finding about a GPU or its whole node, and what would mend it.
struct Trouble {
  Finding finding;
  CauseName root;  ///< The cause that it goes back to.
  Remedy remedy = Remedy::none;
  std::string why;
  bool by_hand = false;  ///< A job could bring it about, or it is not certain, so no automation acts on it.
  bool over = false;
  bool hearsay = false;  ///< It was found with the help of text that a job could write.
};

struct Suspect {
  Workload workload;
  std::string why;
};

struct PlanStep {
  Stage stage = Stage::drain;
  std::string why;
  std::vector<std::string> disturbs;
  std::vector<std::string> needs;  ///< What a person must do or allow first.
};

struct Plan {
  Gpu gpu;
  Trouble trouble;  ///< The one that decides.
  std::vector<PlanStep> steps;
  std::vector<Subject> reset_set;
  std::vector<Action> advice;  ///< What to do where there is no step.
  std::vector<Suspect> suspects;
  std::vector<std::string> notes;
  std::string command;  ///< That carries it out.
};

struct Trial {
  std::string name;
  Result result = Result::passed;
  std::string detail;
  Remedy remedy = Remedy::none;  ///< Where it failed.
  bool is_its_own = true;        ///< Otherwise the driver or a peer may be at fault.
  bool may_settle = false;       ///< The node may still be starting.
};

struct Verification {
  Gpu gpu;
  std::vector<Trial> trials;
  CauseName cause;  ///< silent_corruption, or nothing.

  /// The first of the worst.
  [[nodiscard]] const Trial& worst() const {
    return *std::ranges::max_element(trials, {}, [](const Trial& it) { return std::pair(it.result, it.remedy); });
  }
  [[nodiscard]] Result result() const { return worst().result == Result::skipped ? Result::passed : worst().result; }
};

/// How a run of a recovery ended.
struct Conclusion {
  Ending ending = Ending::untouched;
  std::string text;
  std::string id;
  std::optional<Verification> verification;
};

/// What the journal says of a node.
struct Standing {
  std::string paused_by;
  std::string unfinished;
  std::vector<Subject> quarantined;
  std::vector<Subject> unverified;
  Records entries;
};

struct Criterion {
  std::string name;
  std::string text;
  bool of_nvidia = true;  ///< Otherwise it only supports the case.
  std::optional<bool> met;
  std::string detail;
};

/// What a vendor asks for.
struct RmaCase {
  std::string node;
  std::string driver;
  double time = 0;
  Record gpu;
  Records siblings;
  std::vector<Criterion> criteria;
  HistoryView past;
  std::vector<std::string> files;
  std::vector<std::string> gaps;
};

}  // namespace gpuwhy
