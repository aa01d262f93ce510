// What the server and the MCP server have a confined child do.
#include "model/confined_child.h"

#include <fmt/format.h>

#include "cli/inputs.h"
#include "cli/on_server.h"
#include "cli/output.h"
#include "cli/settings.h"
#include "cli/work_folder.h"
#include "diagnose/diagnose.h"
#include "read/passage.h"
#include "report/fleet_render.h"
#include "report/phrases.h"

namespace gpuwhy {
namespace {

Report report_on(WorkFlags flags, const WorkFolder& folder, const Evidence& evidence) {
  const auto judged = [&](Evidence given) {
    Inputs inputs(flags, kDay, nullptr, std::move(given));
    inputs.question.symptom = flags.symptom;
    inputs.view = folder.view(flags.server.url);
    return inputs.judged_by(diagnose);
  };
  try {
    return judged(evidence);
  } catch (const ServerError&) {
    flags.server.url.clear();
    const Record gap = Record{"gap"}.set("source", "metrics").set("why", "the metrics store gave no answer");
    return judged(merge({evidence, read_bytes("metrics.jsonl", to_line(gap), catalog_with(flags.rules))}));
  }
}

void judge(const WorkFlags& flags, WorkFolder& folder) {
  const Evidence evidence = folder.read(catalog_with(flags.rules));
  const bool is_partial = std::ranges::any_of(evidence.events, [](const Event& event) {
    return event.kind == Kind::seen_gap &&
           (event.get(Capture::source) == "agent" || event.get(Capture::source) == "job_log");
  });
  const Report report = report_on(flags, folder, evidence);
  for (const std::string form : kForms)
    write_private_file(flags.folder + '/' + form, form == "fragment"
                                                      ? to_fragment(report)
                                                      : rendered(report, form, {.verbose = form == "verbose"}));
  const Finding& verdict = report.verdict;
  std::string brief = fmt::format("{}: {} ({}, {} confidence).", badge_of(verdict), verdict.summary, verdict.cause,
                                  name_of(verdict.confidence));
  if (!verdict.evidence.empty()) brief += ' ' + verdict.evidence.front().means;
  if (!verdict.actions.empty()) brief += ' ' + verdict.actions.back().why;
  const bool follow_up =
      std::ranges::any_of(report.follow_ups, [](const FollowUp& wanted) { return wanted.job.empty(); });
  Record record = Record{"verdict"}
                      .set("cause", verdict.cause)
                      .set("owner", name_of(verdict.owner))
                      .set("summary", verdict.summary)
                      .set("brief", brief);
  print(to_line(record.set(Field::partial, is_partial ? 1 : 0)
                    .set("follow_up", follow_up ? 1 : 0)
                    .set("nodes", verdict.nodes.empty() ? verdict.subject.node
                                                        : fmt::format("{}", fmt::join(verdict.nodes, " ")))));
}

void print_passage(const WorkFlags& flags, WorkFolder& folder) {
  constexpr std::int64_t kWidest = 50;
  if (flags.file.empty() || flags.line < 1 || flags.line > INT32_MAX || flags.around < 0 || flags.around > kWidest)
    throw UsageError("give a file, a line from 1, and at most 50 lines around it");
  for (const auto& path : flags.paths) folder.exhibits.push_back(Record().set("file", path).set("name", path));
  const std::int64_t first = std::max<std::int64_t>(1, flags.line - flags.around);
  for (const Record& exhibit : folder.exhibits) {
    const auto lines =
        lines_of(exhibit.text("name"), *open_file(exhibit.text("file")), flags.file, first, flags.line + flags.around);
    if (lines && first + std::ssize(*lines) <= flags.line)
      throw UsageError(fmt::format("{} has no line {}", flags.file, flags.line));
    if (lines) return print(to_json(Passage{flags.file, first, *lines}));
  }
  throw UsageError("there is no file " + flags.file + " that you may read");
}

void print_series(const WorkFlags& flags, const WorkFolder& folder) {
  constexpr std::size_t kMostShown = 32;
  struct Found : SeriesList {
    std::vector<Request> requests;
  };
  Inputs inputs(flags, kHour);
  inputs.view = folder.view(flags.server.url);
  const auto& metrics = inputs.catalog.vocabulary.metrics;
  const auto metric = std::ranges::find_if(
      metrics, [&](const Metric& known) { return known.name == flags.field || known.field == flags.field; });
  const FieldName field = metric == metrics.end() ? FieldName(flags.field) : metric->field;
  const Found all = inputs.judged_by(
      [&](Evidence evidence, const Catalog& /*catalog*/, const Question& question, const Stamp& /*now*/) {
        Found found{{.inputs = evidence.inputs}, {{field}}};
        for (Series& series : evidence.series) {
          const Subject& of = series.subject;
          add_once(found.fields, series.field.text());
          if (found.requests.front().nodes.empty() || found.requests.front().nodes.back() != of.node)
            found.requests.front().nodes.push_back(of.node);
          std::erase_if(series.points, [&](const Point& point) {
            return !inputs.server && ((question.since && point.time < question.since->seconds) ||
                                      (question.until && point.time > question.until->seconds));
          });
          const bool of_another_job = !question.job.empty() && !(of.job.empty() && series.holder.pod.empty()) &&
                                      of.job != question.job && !series.holder.pod.starts_with(question.job);
          const bool is_placed = question.gpu.empty() ? may_share_node(of, {question.node})
                                                      : is_same_gpu(of, gpu_named(question.gpu, question.node));
          if (series.field != field || series.points.empty() || of_another_job || !is_placed) continue;
          if (found.total++ < kMostShown) found.series.push_back(std::move(series));
        }
        return found;
      });
  if (!field.empty() && metric == metrics.end() && !has(all.fields, field))
    throw UsageError("there is no field " + field.text() +
                     "; here there are: " + list_of(all.fields, all.fields.size()));
  print(to_json(all));
}

int run_work(const WorkFlags& flags) {
  if (!flags.fleet.url.empty()) return work_on_server(flags);
  WorkFolder folder(flags.folder);
  if (flags.what == "waste") return print_waste(flags, folder.view(flags.server.url));
  if (flags.what == "judge") judge(flags, folder);
  if (flags.what == "lines") print_passage(flags, folder);
  if (flags.what == "series") print_series(flags, folder);
  return 0;
}

}  // namespace

Command work_command() {
  static WorkFlags flags;
  auto groups = input_groups(flags, {"text", "json", "csv", "html", "fragment"});
  groups.insert(groups.begin(),
                {"",
                 {{.names = "WHAT", .target = &flags.what, .choices = {"judge", "lines", "series", "waste", "plan"}},
                  {"--folder", &flags.folder},
                  {"--diagnosis", &flags.diagnosis},
                  {"--file", &flags.file},
                  {"--field", &flags.field},
                  {"--symptom", &flags.symptom},
                  {"--line", &flags.line},
                  {"--around", &flags.around}}});
  return {"work", "", groups, [] { return run_work(flags); }};
}

}  // namespace gpuwhy
