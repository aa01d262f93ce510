#include "diagnose/diagnose.h"

#include <fmt/core.h>

#include <array>

#include "cli/commands.h"
#include "cli/progress.h"
#include "host/system.h"
#include "read/read.h"

namespace gpuwhy {
namespace {

/// "2026-03-04", "2026-03-04 03:00", or a time before now such as "90m", "2h" or "3d".
std::optional<Stamp> time_flag(std::string_view flag, const std::string& text, bool end_of_day) {
  if (text.empty()) return std::nullopt;
  Cursor at(text);
  if (const auto stamp = take_stamp(at); stamp && stamp->has_year && at.done()) return stamp;
  const std::string with_clock = text + (end_of_day ? " 23:59:59" : " 00:00");
  if (const auto stamp = text.size() == 10 ? parse_stamp(with_clock) : std::nullopt) return stamp;
  static constexpr std::array kUnits{1.0, kMinute, kHour, kDay};
  const auto unit = std::string_view("smhd").find(text.back());
  const auto amount = to_int(std::string_view(text).substr(0, text.size() - 1));
  if (!amount || *amount < 0 || unit == std::string_view::npos) {
    throw UsageError(fmt::format(
        "{}: '{}' is not a time. Use 2026-03-04, 2026-03-04T03:12, or a span such as 90m, 2h or 3d", flag, text));
  }
  Stamp stamp = now();
  stamp.seconds -= *amount * kUnits.at(unit);
  return stamp;
}

Question question_of(const DiagnoseFlags& flags) {
  Question question{flags.job, short_host(flags.node), flags.gpu, time_flag("--since", flags.since, false),
                    time_flag("--until", flags.until, true)};
  if (question.node.empty() && !flags.node.empty()) throw UsageError("--node: '" + flags.node + "' is not a host name");
  if (!flags.gpu.empty() && !to_int(flags.gpu) && !flags.gpu.starts_with("GPU-") && normal_pci(flags.gpu).empty()) {
    throw UsageError("--gpu: '" + flags.gpu + "' is not an index, a UUID or a PCI address");
  }
  if (question.since && question.until && question.since->seconds > question.until->seconds)
    throw UsageError("--since is after --until");
  return question;
}

Evidence read_paths(const DiagnoseFlags& flags, const Catalog& catalog) {
  const auto files = list_files(flags.paths);
  std::uint64_t total = 0;
  for (const FileEntry& file : files) total += file.size;
  const bool typed = has(flags.paths, "-") && is_terminal(stdin);
  if (typed) std::fputs("Paste the logs, then press Ctrl-D on a line of its own.\n", stderr);
  std::optional<ProgressLine> progress;
  if (!typed) progress.emplace(total);
  return read_files(files, catalog,
                    {.threads = flags.threads > 0 ? flags.threads : usable_cores(),
                     .bytes_read = progress ? progress->counter() : nullptr});
}

int status_of(Owner owner) {
  static constexpr std::array kStatuses{0, 10, 11, 12, 13};
  return kStatuses.at(static_cast<std::size_t>(owner));
}

}  // namespace

int run_diagnose(const DiagnoseFlags& flags) {
  const Question question = question_of(flags);
  const Catalog catalog = catalog_with(flags.rules);
  Evidence evidence = read_paths(flags, catalog);
  if (std::ranges::none_of(evidence.inputs, &Input::opened)) {
    throw UsageError(evidence.inputs.front().file + ": " + evidence.inputs.front().problem);
  }
  const Report report = diagnose(std::move(evidence), catalog, question, now());
  if (flags.format == "json") {
    print(to_json(report));
  } else {
    print(flags.format == "markdown" ? to_markdown(report) : to_text(report, style_of_output(flags.verbose)));
  }
  return flags.exit_code ? status_of(report.verdict.owner) : 0;
}

}  // namespace gpuwhy
