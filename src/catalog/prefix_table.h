#pragma once

#include <set>

#include "catalog/prefix_fields.h"

namespace gpuwhy {

/// The forms of all prefixes, arranged so that a line meets only those that begin with its first byte, and so that
/// neighbours that begin alike read that beginning once. Safe from any thread.
class PrefixTable {
 public:
  /// A prefix's place in the list, and a form's place in that prefix.
  using FormIndex = std::pair<std::size_t, std::size_t>;

  explicit PrefixTable(const Prefixes& prefixes);

  /// Fills in the line from its `text`. Adds the forms that it used to `used`, if that is given.
  void strip(Line& line, std::set<FormIndex>* used = nullptr) const;

 private:
  struct Form {
    FormIndex index;
    FormSteps steps;
    std::vector<std::size_t> judged;  ///< The steps that ask for more than a shape.
    std::size_t stripped = 0;         ///< How many steps come before the message.
  };
  struct Rule {
    Prefix prefix;
    std::vector<Form> unless;
  };
  struct Candidate {
    std::uint32_t form = 0;
    std::uint32_t shared = 0;  ///< Steps that it has in common with the candidate before it.
  };

  static Form make_form(FormIndex index, std::string_view source);
  void add_candidates(std::size_t form);
  const Form* find(FormMatch& match, unsigned facts) const;
  [[nodiscard]] bool applies(const Form& form, const FormMatch& match, unsigned facts) const;
  [[nodiscard]] bool accepts(const Form& form, const FormMatch& match) const;

  PrefixFields fields_;
  std::vector<Rule> rules_;
  std::vector<Form> forms_;
  std::array<std::vector<Candidate>, 256> by_first_byte_;
};

}  // namespace gpuwhy
