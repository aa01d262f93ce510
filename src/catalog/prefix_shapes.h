#pragma once

#include <array>
#include <bitset>

#include "catalog/prefix_form.h"
#include "model/time.h"

namespace gpuwhy {

/// How far the steps of a form have got in a text. A form that begins like the last one tried goes on from there.
struct FormMatch {
  explicit FormMatch(std::string_view start) : text(start) { ends[0] = 0; }

  /// Keeps the first `shared` steps, and takes the others by their shapes alone. Returns whether all were there.
  bool take(const FormSteps& steps, std::size_t shared);
  [[nodiscard]] std::string_view piece(std::size_t step) const {
    return {text.data() + ends[step], ends[step + 1] - ends[step]};
  }

  std::string_view text;
  std::size_t taken = 0;                             ///< Steps.
  std::array<std::size_t, kMostFormSteps + 1> ends;  ///< By the number of steps, up to `taken`.
  Stamp stamp;                                       ///< If one of them is a time.
};

/// The bytes that text of the step's shape may begin with; all, if it may be empty.
std::bitset<256> first_bytes_of(const FormStep& step);

}  // namespace gpuwhy
