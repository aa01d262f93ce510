#pragma once

#include <span>

#include "read/recorder.h"
#include "read/routes.h"

namespace gpuwhy {

/// Matches the lines of one file against the catalogue's signatures, and records what they know.
class Classifier {
 public:
  Classifier(const Routes& routes, Recorder& recorder) : routes_(routes), recorder_(recorder) {}

  /// Every context signature that matches is recorded; of the others, the first.
  void classify(const Line& line, std::span<const std::uint32_t> anchors);
  /// The same for text that a reader took from a table or a document. Returns whether it was more than context.
  bool classify_text(std::string_view text, const Observation& where);
  /// Says that the next line ends a traceback. If no signature knows that line, it is recorded as `otherwise`.
  void expect_exception(Captures captures, const SignatureName& otherwise);

 private:
  /// A line that later lines may continue.
  struct Opening {
    std::int64_t line = 0;
    When when;
    Captures captures;
    std::vector<Source> sources;
  };

  bool run(const Line& line, std::span<const std::uint32_t> anchors, const Observation* where);
  std::optional<Match> try_signature(const Signature& signature, std::string_view message);
  void record(const Line& line, Match found, const Observation* where, const Opening* opening);
  [[nodiscard]] const Opening* opening_of(const Signature& signature, const Line& line) const;

  const Routes& routes_;
  Recorder& recorder_;
  std::vector<std::size_t> candidates_;
  ByName<Opening> openings_;
  Captures exception_;
  SignatureName exception_otherwise_;
  std::string last_message_;  // A flood repeats one message, which is then matched once.
  Match last_match_;
};

}  // namespace gpuwhy
