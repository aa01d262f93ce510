#include "diagnose/join/episode.h"

#include "diagnose/join/outliving.h"

namespace gpuwhy {
namespace {

/// Whether the exception says no more than that the program raised it.
bool is_bare_exception(const Event& event, const Signature& meaning) {
  return event.signature == SignatureId::python_exception ||
         (event.kind == Kind::exception && meaning.cause == CauseId::script_error);
}

/// An exception that was raised while another was handled shares that one's fate, and often only passes it on.
void link_exceptions(const Catalog& catalog, const Event& inner, const Event& outer, Episode& episode) {
  const Signature& inner_meaning = catalog.signature(inner.signature);
  const Signature& outer_meaning = catalog.signature(outer.signature);
  if (!inner_meaning.is_failure() || inner_meaning.cleared_by != ClearedBy::progress) return;
  const auto outer_fate = episode.outlived.find(&outer);
  if (outer.kind == Kind::stop) {
    if (inner_meaning.role == Role::echo) episode.outlived[&inner] = Outlived::in_shutdown;
  } else if (outer_fate != episode.outlived.end()) {
    episode.outlived.try_emplace(&inner, outer_fate->second);
  } else if (is_bare_exception(outer, outer_meaning)) {
    episode.outlived.erase(&inner);
    episode.wrappers[&outer] = &inner;
  } else if (outer_meaning.role > Role::echo && has(inner_meaning.tags, Tag::proved_by_traceback)) {
    // A miss in a cache, for one, comes before the download that fails.
    episode.outlived[&inner] = Outlived::handled;
  }
}

void follow_chains(const Catalog& catalog, Episode& episode) {
  std::map<std::tuple<std::optional<int>, std::optional<int>, std::optional<int>>, const Event*> outer_by_writer;
  for (auto at = episode.events.rbegin(); at != episode.events.rend(); ++at) {
    const Event& event = **at;
    if (event.get(Capture::raised).empty()) continue;
    const Event*& outer = outer_by_writer[{event.subject.rank, event.task, event.subject.pid}];
    if (outer != nullptr) link_exceptions(catalog, event, *outer, episode);
    outer = event.get(Capture::chained).empty() ? nullptr : &event;
  }
}

LogEnding ending_shown_by(const Event& event, const Signature& meaning, const Episode& episode) {
  if (meaning.is_failure()) return episode.outlived.contains(&event) ? LogEnding::silent : LogEnding::failed;
  if (event.kind == Kind::stop && ignored_stop(event)) return LogEnding::silent;
  if (event.kind == Kind::stop && meaning.cause == CauseId::stopped) return LogEnding::stopped;
  if (event.kind == Kind::stop || event.kind == Kind::finish) return LogEnding::finished;
  return meaning.role == Role::progress || event.kind == Kind::ordinary_work ? LogEnding::working : LogEnding::silent;
}

}  // namespace

void judge_episode(const Catalog& catalog, Episode& episode) {
  find_outlived(catalog, episode);
  follow_chains(catalog, episode);
  for (const Event* event : episode.events) {
    const LogEnding ending = ending_shown_by(*event, catalog.signature(event->signature), episode);
    const bool later_work =
        ending == LogEnding::working && episode.ending == ending && event->last_line > episode.last_sign->last_line;
    if (ending <= episode.ending && !later_work) continue;
    episode.ending = ending;
    episode.last_sign = event;
  }
}

}  // namespace gpuwhy
