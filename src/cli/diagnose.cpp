#include "diagnose/diagnose.h"

#include <array>

#include "cli/inputs.h"

namespace gpuwhy {
namespace {

int status_of(Owner owner) {
  static constexpr std::array kStatuses{0, 10, 11, 12, 13};
  return kStatuses.at(static_cast<std::size_t>(owner));
}

}  // namespace

int run_diagnose(const DiagnoseFlags& flags) {
  Inputs inputs(flags, kDay);
  inputs.question.symptom = flags.symptom;
  const Report report = inputs.judged_by(diagnose);
  if (flags.format == "json") {
    print(to_json(report));
  } else if (flags.format == "html") {
    print(to_html(report));
  } else {
    print(flags.format == "markdown" ? to_markdown(report) : to_text(report, style_of_output(flags.verbose)));
  }
  return flags.exit_code ? status_of(report.verdict.owner) : 0;
}

}  // namespace gpuwhy
