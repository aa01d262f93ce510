#include "read/bystanders.h"

namespace gpuwhy {
namespace {

bool is_of_a_job(const Event& event, const Catalog& catalog) {
  return catalog.signature(event.signature).about == About::job;
}

/// nvidia-bug-report.log holds no job's log. One that is cut short reaches as far as the start of its last section, so
/// that a job's log which is pasted below it stays.
std::size_t leave_out_of_reports(std::vector<Event>& events, const Catalog& catalog) {
  std::map<std::int64_t, std::int64_t> last_by_first;
  for (const Event& event : events) {
    if (event.kind == Kind::node_report_begins) last_by_first[event.source.line] = event.source.line;
  }
  if (last_by_first.empty()) return 0;
  const auto report_above = [&](std::int64_t line) {
    const auto next = last_by_first.upper_bound(line);
    return next == last_by_first.begin() ? last_by_first.end() : std::prev(next);
  };
  for (const Event& event : events) {
    const auto report = report_above(event.source.line);
    if (event.kind == Kind::node_report_goes_on && report != last_by_first.end())
      report->second = std::max(report->second, event.last_line);
  }
  return std::erase_if(events, [&](const Event& event) {
    const auto report = report_above(event.source.line);
    return report != last_by_first.end() && event.last_line <= report->second && is_of_a_job(event, catalog);
  });
}

/// In a system's log, some service or device always fails. That counts only where a job shows there too, by its
/// progress, a traceback, or a line that proves a cause. In less than a whole boot, a known error counts, and so does
/// an unknown one that speaks of GPUs.
std::size_t leave_out_of_journals(std::vector<Event>& events, const Catalog& catalog) {
  const auto shows_a_job = [&](const Event& event) {
    const Role role = catalog.signature(event.signature).role;
    return is_of_a_job(event, catalog) &&
           (role == Role::fault || role == Role::progress || !event.get(Capture::raised).empty());
  };
  if (std::ranges::any_of(events, shows_a_job)) return 0;
  const bool whole_boot = std::ranges::count(events, Kind::boot, &Event::kind) > 0;
  return std::erase_if(events, [&](const Event& event) {
    const bool of_another_thing = event.kind == Kind::unknown_error && event.get(Capture::of_gpus).empty();
    return !event.get(Capture::by_service).empty() && (whole_boot || of_another_thing || event.kind == Kind::stop ||
                                                       event.signature == SignatureId::suspicious_line);
  });
}

/// A tool's table or report repeats its rows, and may end in any words.
void leave_out_of_tables(Evidence& evidence) {
  const auto& formats = evidence.inputs.front().formats;
  if (has(formats, "job_log") || has(formats, "log")) return;
  std::erase_if(evidence.events, [&](const Event& event) {
    return event.kind == Kind::ordinary_work || (event.signature == SignatureId::suspicious_line && !formats.empty());
  });
}

}  // namespace

void leave_out_bystanders(Evidence& evidence, const Catalog& catalog) {
  std::size_t left_out = leave_out_of_reports(evidence.events, catalog);
  left_out += leave_out_of_journals(evidence.events, catalog);
  const auto shows_a_job = [&](const Event& event) {
    return is_of_a_job(event, catalog) && event.kind != Kind::ordinary_work;
  };
  if (left_out > 0 && std::ranges::none_of(evidence.events, shows_a_job))
    std::erase(evidence.inputs.front().formats, "job_log");
  leave_out_of_tables(evidence);
}

}  // namespace gpuwhy
