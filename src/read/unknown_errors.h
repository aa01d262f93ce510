#pragma once

#include <vector>

#include "model/evidence.h"

namespace gpuwhy {

/// A sample of the errors that no signature knows, of which a log may hold any number. Of those that have followed
/// each other with no work in between, it keeps the first few and the last few.
class UnknownErrors {
 public:
  /// The event's `after` is the tally of its launch so far. A message of the same shape as a kept one is counted there.
  void add(Event event, std::uint64_t shape);
  /// Gives the time to those that lack a later bound.
  void bound_by(const std::optional<Stamp>& stamp);
  template <class Visit>
  void for_each_recent(Visit visit) {
    for (Kept& kept : run_) visit(kept.event);
  }
  /// Puts them among the file's other events, by their lines.
  void merge_into(std::vector<Event>& events) &&;

 private:
  struct Kept {
    Event event;
    std::uint64_t shape = 0;
  };
  void close_run(bool keep);

  std::vector<Kept> run_;
  std::vector<Event> earlier_;  ///< The last run of each earlier launch.
};

}  // namespace gpuwhy
