#pragma once

#include <map>

#include "catalog/catalog.h"
#include "read/line.h"

namespace gpuwhy {

/// Tells apart the launches that one file holds, and tallies the work of each.
class Launches {
 public:
  explicit Launches(const FailureWords& words) : words_(words) {}

  /// Counted from 0. A process that began before the file did has a negative number.
  [[nodiscard]] int attempt() const { return attempt_; }
  /// The job that the log last named.
  [[nodiscard]] const std::string& job() const { return job_; }
  [[nodiscard]] bool finished() const { return now_.finished; }

  /// Each line that is read comes here first. `clock` is the last time before it.
  void take_line(const Line& line, const std::optional<Stamp>& clock);
  /// Says that NULs stand before the next line.
  void take_hole() { after_hole_ = true; }
  /// A line that is neither known nor an error, and no part of a stack or of leaving.
  void take_ordinary(const Line& line, const std::optional<Stamp>& clock, bool shows_work);
  void take_event(const Event& event, const Signature& meaning);

  /// What the event's launch has done so far.
  [[nodiscard]] Aftermath tally_for(const Event& event) const;
  /// Whether the next progress line could change what an earlier failure means, or would be the first.
  [[nodiscard]] bool watches_progress() const { return now_.tally.all.steps < now_.watch_until; }
  /// Whether the last failure has seen no progress since, so that any line may tell what became of it.
  [[nodiscard]] bool is_in_doubt() const { return now_.in_doubt; }

 private:
  struct Tally {
    Aftermath all;
    std::map<int, int> steps_by_writer;
  };
  using Opening = std::pair<std::uint64_t, int>;  ///< The shape of a line, and its writer.
  struct Launch {
    Tally tally;
    std::string last_step;
    int watch_until = 1;
    bool failed = false;
    bool in_doubt = false;
    bool died = false;  ///< A process has ended badly, and no progress has followed.
    bool finished = false;
    bool other_program = false;  ///< A prompt stands between the last failure and this line.
    int failed_writer = -1;
    std::string dead_service;    ///< Where the log names the one that died.
    std::optional<Stamp> death;  ///< The last time that is known to be before it.
    std::optional<When> ended;   ///< By the scheduler.
    std::optional<When> exited;  ///< Of the last launcher, where it said when.
  };

  [[nodiscard]] bool begins_launch(const Event& event, const Signature& meaning) const;
  [[nodiscard]] bool begins_launch(const Line& line, const std::optional<Stamp>& clock);
  /// Whether the line is from another program than the one that failed, so that its work is no recovery.
  [[nodiscard]] bool is_foreign() const;
  void begin_launch(int attempt);
  void take_failure(const Event& event, const Signature& meaning);
  void take_progress(const Event& event);

  const FailureWords& words_;
  Launch now_;
  std::map<int, Tally> earlier_;
  int attempt_ = 0;
  int latest_ = 0;
  int oldest_ = 0;
  std::string job_;
  std::string command_;
  std::string service_;           ///< Of the line that is being read.
  std::vector<Opening> opening_;  ///< The first two ordinary lines of the file.
  bool opening_repeats_ = false;
  bool after_first_ = false;  ///< The last ordinary line was like the first.
  bool after_hole_ = false;
};

}  // namespace gpuwhy
