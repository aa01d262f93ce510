#pragma once

#include <map>
#include <vector>

#include "catalog/catalog.h"

namespace gpuwhy {

/// How a log ends. Where the logs of one run differ, the later value holds.
enum class LogEnding : std::uint8_t { silent, working, finished, stopped, failed };

/// Why an error did not end its process.
enum class Outlived : std::uint8_t {
  worked_on,    ///< Progress or a finish followed it.
  went_on,      ///< Many ordinary lines followed it.
  taken_back,   ///< A later line takes it back, or it came too seldom to count.
  handled,      ///< The program said that it would carry on, or caught it and raised another.
  warning,      ///< It was only a warning.
  in_shutdown,  ///< The job had finished, or had been told to stop.
};

/// One launch of a job, as one file tells it.
struct Episode {
  std::vector<const Event*> events;  ///< In the order of their first lines.
  std::int64_t last_line = 0;
  bool completed = false;              ///< The scheduler says that the job ended well.
  std::optional<double> worked_until;  ///< By the other logs of the same job.

  std::map<const Event*, Outlived> outlived;
  std::map<const Event*, const Event*> wrappers;  ///< Each exception that only passes another on, and that other.
  LogEnding ending = LogEnding::silent;
  const Event* last_sign = nullptr;  ///< The line that shows the ending; of a failure, the first that was not outlived.
};

/// Whether the event is an error that is known only by its form, and not by a signature for its message.
inline bool is_generic(const Event& event) {
  return event.kind == Kind::exception || event.kind == Kind::unknown_error;
}

/// Finds the errors that the episode outlived, and from those that remain, its ending.
void judge_episode(const Catalog& catalog, Episode& episode);

}  // namespace gpuwhy
