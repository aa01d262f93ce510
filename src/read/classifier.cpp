#include "read/classifier.h"

#include <utility>

#include "read/scanner.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kMostOpenings = 4096;

/// The lines of one message come from one writer.
std::string opening_key(const std::string& kind, const Line& line) {
  return kind + ' ' + std::string(line.host) + ' ' + std::to_string(line.task.value_or(-1));
}

}  // namespace

void Classifier::classify(const Line& line, std::span<const std::uint32_t> anchors) {
  const bool known = run(line, anchors, nullptr);
  if (!known && !exception_otherwise_.empty()) {
    const Signature& meaning = routes_.catalog.signature(exception_otherwise_);
    record(line, {&meaning, &meaning}, nullptr, nullptr);
  }
  exception_.clear();
  exception_otherwise_ = {};
}

bool Classifier::classify_text(std::string_view text, const Observation& where) {
  std::vector<Hit> hits;
  find_anchors(routes_.catalog, text, hits);
  std::vector<std::uint32_t> anchors;
  for (const Hit& hit : hits) add_once(anchors, hit.literal);
  return run({.number = where.source.line, .text = text, .message = text}, anchors, &where);
}

void Classifier::expect_exception(Captures captures, const SignatureName& otherwise) {
  exception_ = std::move(captures);
  exception_otherwise_ = otherwise;
}

bool Classifier::run(const Line& line, std::span<const std::uint32_t> anchors, const Observation* where) {
  candidates_.clear();
  for (const std::uint32_t anchor : anchors) {
    for (const std::size_t index : routes_.by_anchor[anchor].signatures) add_once(candidates_, index);
  }
  std::ranges::sort(candidates_);
  bool decided = false;
  for (const std::size_t index : candidates_) {
    const Signature& signature = routes_.catalog.signatures[index];
    const bool context = signature.role == Role::context;
    const Opening* opening = opening_of(signature, line);
    if ((decided && !context) || (!signature.follows.empty() && !signature.stands_alone && opening == nullptr))
      continue;
    auto found = try_signature(signature, line.message);
    if (!found) continue;
    decided = decided || !context;
    const auto guards_against = [&](const Signature* guard) { return guard->pattern.found_in(line.message); };
    if (signature.role == Role::benign) {
      recorder_.saw(signature.format);
    } else if (!signature.is_failure() || line.system || std::ranges::none_of(routes_.guards, guards_against)) {
      record(line, std::move(*found), where, opening);
    }
  }
  return decided;
}

std::optional<Match> Classifier::try_signature(const Signature& signature, std::string_view message) {
  if (last_match_.line == &signature && message == last_message_) return last_match_;
  auto found = match(routes_.catalog, signature, message);
  if (found && signature.is_failure()) {
    last_message_ = message;
    last_match_ = *found;
  }
  return found;
}

const Classifier::Opening* Classifier::opening_of(const Signature& signature, const Line& line) const {
  if (signature.follows.empty() || openings_.empty()) return nullptr;
  const auto found = openings_.find(opening_key(signature.follows, line));
  return found != openings_.end() && line.number - found->second.line <= signature.within ? &found->second : nullptr;
}

void Classifier::record(const Line& line, Match found, const Observation* where, const Opening* opening) {
  Observation observation = where != nullptr ? *where : recorder_.observe(line, found.meaning->about, found.offset);
  auto& captures = found.captures;
  captures.insert(captures.end(), exception_.begin(), exception_.end());
  std::vector<Source> earlier;
  if (opening != nullptr) {
    for (const auto& entry : opening->captures) {
      if (capture(captures, entry.first).empty()) captures.push_back(entry);
    }
    if (!observation.when.latest && !observation.when.uptime) observation.when = opening->when;
    earlier = opening->sources;
  }
  if (routes_.followed_kinds.contains(found.line->kind)) {
    if (openings_.size() == kMostOpenings) openings_.clear();
    Opening& own = openings_[opening_key(found.line->kind, line)];
    own = {line.number, observation.when, captures, earlier};
    if (own.sources.size() < 2) own.sources.push_back(observation.source);
  }
  recorder_.record(std::move(observation), std::move(found), &line, std::move(earlier));
}

}  // namespace gpuwhy
