#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "catalog/match.h"
#include "read/limits.h"
#include "read/line.h"
#include "read/progress_recorder.h"

namespace gpuwhy {

inline constexpr std::size_t kLongestQuote = 300;

/// Gathers the evidence of one file. It keeps what earlier lines say of later ones (the host, the clock, the attempt),
/// and folds a flood of like lines into one event.
class Recorder {
 public:
  Recorder(const Catalog& catalog, std::string file, Origin origin);

  void saw(std::string_view format);
  /// The first problem is kept. `incomplete`: evidence may have been lost.
  void problem(std::string text, bool incomplete = true);
  /// Says that there are more of these than the limit.
  void overflow(std::size_t limit, std::string_view what);
  /// Takes note of a line's clock, host and prompt.
  void pass_over(const Line& line);
  /// The host of the lines that name none, until the next prompt. `of_job`: of a job's lines too.
  void set_host(std::string_view host, bool of_job = false);

  /// `from` is where in the message the quote should start, if it cannot hold all.
  [[nodiscard]] Observation observe(const Line& line, About about, std::size_t from = 0) const;
  /// The time on this line or just above it, as nvidia-smi prints it over its table.
  [[nodiscard]] std::optional<Stamp> stamp_above(const Line& line) const;

  void record(Observation observation, Match match, const Line* line, std::vector<Source> opening = {});
  /// Records what a reader found by itself, as the signature with that id.
  void record(Observation observation, const SignatureName& signature, Captures captures = {});

  /// A number that a rank printed.
  void measure(const Line& line, std::optional<int> rank, const FieldName& field, double value);
  /// Adds a series that has points, and widens the time that the file covers.
  void keep(Series series);

  /// Adds a record, up to the limit.
  template <class Record>
  void add(std::vector<Record> Evidence::*list, Record record) {
    if ((evidence_.*list).size() == kMostRecords)
      return overflow(kMostRecords, "GPUs, ranks, jobs, ports or processes");
    (evidence_.*list).push_back(std::move(record));
  }
  /// The hosts of a list such as n[1-8]. A few bytes name very many, so a file has a limit on them all together.
  std::vector<std::string> hosts_in(std::string_view list);
  Evidence& evidence() { return evidence_; }
  [[nodiscard]] int attempt() const { return attempt_; }
  /// Whether the next progress line could change what an earlier failure means, or would be the first.
  [[nodiscard]] bool watches_progress() const;

  Evidence finish() &&;

 private:
  struct HostClock {
    When when;
    std::int64_t line = 0;
    int pass = 0;
  };
  struct Tally {
    Aftermath all;
    std::map<int, int> by_writer;
  };

  void track(const Event& event, const Signature& meaning);
  void track_progress(const Event& event);
  int pass_of(const Event& event);
  [[nodiscard]] Aftermath tally_for(const Event& event) const;
  [[nodiscard]] bool continues(const Event& earlier, const Event& event, const Signature& meaning) const;
  void fold(Event event, const Signature& meaning);

  const Catalog& catalog_;
  Evidence evidence_;
  ProgressRecorder progress_;
  std::string host_;
  bool host_of_job_ = false;
  std::optional<Stamp> clock_;
  std::int64_t clock_line_ = 0;
  std::vector<std::size_t> untimed_;
  std::map<std::string, HostClock> host_clocks_;
  int passes_ = 0;
  std::set<std::string, std::less<>> hosts_;
  std::size_t hosts_listed_ = 0;

  std::string job_;
  int attempt_ = 0;
  bool failed_ = false;
  std::optional<When> ended_;
  std::optional<When> exited_;  ///< Of the last launcher, where it said when.
  bool finished_ = false;
  bool other_program_ = false;  ///< A prompt stands between the last failure and this line.
  Tally tally_;
  std::string last_step_;
  int watch_until_ = 1;

  std::string key_;
  std::unordered_map<std::string, std::size_t> latest_;
  std::unordered_map<const Signature*, int> kept_;
};

}  // namespace gpuwhy
