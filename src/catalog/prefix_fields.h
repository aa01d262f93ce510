#pragma once

#include "catalog/prefix_shapes.h"
#include "catalog/prefixes.h"
#include "model/line.h"

namespace gpuwhy {

/// What the prefixes of a line have given so far. A prefix may depend on it.
enum class PrefixFact : std::uint8_t { time, level, host, rank, task, pid, system };
constexpr std::array<std::string_view, 7> names(PrefixFact /*type*/) {
  return {"time", "level", "host", "rank", "task", "pid", "system"};
}
constexpr unsigned fact_bit(PrefixFact fact) { return 1U << static_cast<unsigned>(fact); }

/// Judges and reads the pieces of a line that have the shapes of a form's fields.
class PrefixFields {
 public:
  explicit PrefixFields(const PrefixWords& words);

  /// The bytes that a line of this form may begin with.
  [[nodiscard]] std::bitset<256> first_bytes(const FormSteps& steps) const;
  /// Whether the piece is what its field asks for. `stamp` is the form's time.
  [[nodiscard]] bool accepts(const FormStep& step, std::string_view piece, const Stamp& stamp) const;
  /// Writes what an accepted piece says into the line. Returns the bits of the facts that it gave.
  unsigned read(FormMeaning meaning, std::string_view piece, const Stamp& stamp, Line& line) const;

 private:
  using Levels = std::vector<std::pair<std::string, Level>>;

  [[nodiscard]] Level level_of(FormMeaning meaning, std::string_view piece) const;
  [[nodiscard]] bool is_place(std::string_view piece) const;

  Levels words_;
  Levels letters_;
  Levels priorities_;
  std::vector<std::string> source_extensions_;
};

}  // namespace gpuwhy
