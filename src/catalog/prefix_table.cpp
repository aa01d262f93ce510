#include "catalog/prefix_table.h"

namespace gpuwhy {

PrefixTable::PrefixTable(const Prefixes& prefixes) : fields_(prefixes.words) {
  for (const Prefix& prefix : prefixes.list) {
    for (std::size_t i = 0; i < prefix.forms.size(); ++i) {
      forms_.push_back(make_form({rules_.size(), i}, prefix.forms[i]));
      add_candidates(forms_.size() - 1);
    }
    Rule& rule = rules_.emplace_back(Rule{prefix});
    for (const auto& source : prefix.unless) rule.unless.push_back(make_form({}, source));
  }
}

PrefixTable::Form PrefixTable::make_form(FormIndex index, std::string_view source) {
  Form form{index, parse_form(source)};
  form.stripped = form.steps.size();
  for (std::size_t i = 0; i < form.steps.size(); ++i) {
    const FormStep& step = form.steps[i];
    const bool bounded = step.longest != FormStep{}.longest;
    if (step.meaning == FormMeaning::message) form.stripped = i;
    if (step.meaning != FormMeaning::none || bounded) form.judged.push_back(i);
  }
  return form;
}

void PrefixTable::add_candidates(std::size_t form) {
  const FormSteps& steps = forms_[form].steps;
  const auto bytes = fields_.first_bytes(steps);
  for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
    if (!bytes[byte]) continue;
    auto& candidates = by_first_byte_[byte];
    Candidate candidate{static_cast<std::uint32_t>(form)};
    if (!candidates.empty()) {
      const FormSteps& before = forms_[candidates.back().form].steps;
      const auto differs = std::ranges::mismatch(steps, before, &FormStep::same_shape).in1;
      candidate.shared = static_cast<std::uint32_t>(differs - steps.begin());
    }
    candidates.push_back(candidate);
  }
}

bool PrefixTable::accepts(const Form& form, const FormMatch& match) const {
  return std::ranges::all_of(
      form.judged, [&](std::size_t step) { return fields_.accepts(form.steps[step], match.piece(step), match.stamp); });
}

bool PrefixTable::applies(const Form& form, const FormMatch& match, unsigned facts) const {
  const Rule& rule = rules_[form.index.first];
  if ((facts & rule.prefix.after) != rule.prefix.after || (facts & rule.prefix.not_after) != 0) return false;
  return accepts(form, match) && std::ranges::none_of(rule.unless, [&](const Form& exception) {
           FormMatch other(match.text);
           return other.take(exception.steps, 0) && accepts(exception, other);
         });
}

const PrefixTable::Form* PrefixTable::find(FormMatch& match, unsigned facts) const {
  for (const Candidate& candidate : by_first_byte_[static_cast<unsigned char>(match.text[0])]) {
    if (candidate.shared > match.taken) continue;  // It has the step that has just failed.
    const Form& form = forms_[candidate.form];
    if (match.take(form.steps, candidate.shared) && applies(form, match, facts)) return &form;
  }
  return nullptr;
}

void PrefixTable::strip(Line& line, std::set<FormIndex>* used) const {
  constexpr int kMostPrefixes = 16;
  Cursor at(line.text);
  line.indent = at.blanks();
  unsigned facts = 0;
  for (int i = 0; i < kMostPrefixes && !line.command && !at.done(); ++i) {
    FormMatch match(at.rest());
    const Form* form = find(match, facts);
    if (form == nullptr) break;
    if (used != nullptr) used->insert(form->index);
    const Prefix& prefix = rules_[form->index.first].prefix;
    line.command = prefix.command;
    line.system = line.system || prefix.system;
    if (prefix.system) facts |= fact_bit(PrefixFact::system);
    for (const std::size_t step : form->judged) {
      facts |= fields_.read(form->steps[step].meaning, match.piece(step), match.stamp, line);
    }
    const auto stripped = at.take(match.ends[form->stripped]);
    if (stripped.empty()) break;
    if (!is_blank(stripped.back())) at.eat(" ");
    line.indent = at.blanks();
  }
  line.message = trim(at.rest());
}

void Prefixes::compile() { table = std::make_shared<PrefixTable>(*this); }

}  // namespace gpuwhy
