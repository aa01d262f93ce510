// Megatron's "times across ranks (ms):", which lists each timer's name and then a line for each rank.
#include "read/format.h"

namespace gpuwhy {
namespace {

class RankTimers final : public Format {
 public:
  explicit RankTimers(const Desk& desk) : Format(desk), timers_(desk.routes.catalog.vocabulary.rank_timers) {}

  Block read(const Line& line) override {
    if (contains(line.message, "times across ranks")) return Block::open;
    Cursor at(line.message);
    if (at.eat("rank") && at.blanks() > 0) {
      const auto rank = at.digits();
      const auto milliseconds = at.eat(":") ? leading_number(trim(at.rest())) : std::nullopt;
      if (!rank || !milliseconds || contains(trim(at.rest()), " ")) return Block::closed;
      if (!field_.empty()) recorder.measure(line, rank, FieldName(field_), *milliseconds / 1000);
      return Block::claimed;
    }
    const auto name = at.take_while([](char c) { return is_alnum(c) || c == '-' || c == '_'; });
    if (name.empty() || at.rest() != ":") return Block::closed;
    field_ = has(timers_, name) ? "work " + std::string(name) : "";
    return Block::open;
  }

 private:
  const Names& timers_;
  std::string field_;
};

}  // namespace

FormatEntry rank_timers_format() { return {make_format<RankTimers>, {"times across ranks"}}; }

}  // namespace gpuwhy
