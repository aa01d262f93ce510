#include "diagnose/verdict/coverage.h"

#include <fmt/core.h>

#include "catalog/wording.h"
#include "diagnose/verdict/advise.h"

namespace gpuwhy {
namespace {

class Coverage {
 public:
  Coverage(const Scene& scene, bool in_time, Report& report)
      : scene_(scene), in_time_(in_time), report_(report), run_(scene.focused()) {
    if (!report.verdict.nodes.empty() && report.verdict.cause != CauseId::inconclusive) {
      nodes_ = report.verdict.nodes;
    } else if (run_ != nullptr) {
      nodes_.assign(run_->nodes.begin(), run_->nodes.end());
    }
    found_.insert(report.verdict.cause);
    for (const auto* list : {&report.consequences, &report.other_findings}) {
      for (const Finding& finding : *list) found_.insert(finding.cause);
    }
  }

  /// What a probe says that it could not read. It knows why, so nothing else asks for the same.
  void of_gaps() {
    for (const Event* gap : scene_.events(Kind::seen_gap)) {
      const CheckName id("gap_" + std::string(gap->get(Capture::source)));
      if (std::ranges::count(scene_.catalog.checks, id, &Check::id) == 0) continue;
      not_checked(id, {{Capture::nodes, gap->subject.node},
                       {Capture::why, std::string(gap->get(Capture::why))},
                       {Capture::sudo, std::string(gap->get(Capture::sudo))}});
      gaps_.insert(id);
    }
    for (const Event* look : scene_.events(Kind::seen_look)) looked_at_.insert(look->subject.node);
  }

  void of_kernel_logs() {
    std::map<std::string_view, double> reaches;
    for (const Input& input : scene_.evidence.inputs) {
      if (!has(input.formats, "kernel_log")) continue;
      const double end = input.covers.latest ? input.covers.latest->seconds : 0;
      reaches[""] = std::max(reaches[""], end);
      for (const auto& host : input.hosts) reaches[host] = std::max(reaches[host], end);
    }
    const auto missing = nodes_without([&](const std::string& node) { return reaches.contains(node); });
    if (reaches.empty() && !looked_at_.empty() && missing.empty()) return;
    if (reaches.empty() || !missing.empty())
      return not_checked(CheckId::kernel_log, {{Capture::nodes, list_of(missing)}});
    if (found_in_layer("silicon")) return;
    double end = reaches[""];
    for (const auto& node : nodes_) end = std::min(end, reaches[node]);
    if (run_ != nullptr && run_->failed && end > 0 &&
        end + kMinute < run_->last_progress.value_or(run_->start.value_or(0))) {
      return not_checked(CheckId::kernel_log, {{Capture::nodes, list_of(nodes_)}, {Capture::time, format_time(end)}});
    }
    if (run_ != nullptr && end == 0) return;
    if (gaps_.contains(CheckId::gap_kernel_log)) return;
    const std::string where = nodes_.empty() ? "the kernel log" : "the kernel log of " + list_of(nodes_);
    rule_out(CauseId::gpu_off_bus, where + " shows no GPU leaving the bus");
    rule_out(CauseId::host_oom, where + " shows no OOM kill");
  }

  void of_gpu_states() {
    std::set<std::string_view> counted_on;
    std::int64_t clean = 0;
    for (const GpuState& state : scene_.evidence.gpus) {
      if (!state.value(Field::ecc_uncorrected)) continue;
      counted_on.insert(state.subject.node);
      if (state.value(Field::ecc_uncorrected) == 0) ++clean;
    }
    const auto missing = nodes_without([&](const std::string& node) { return counted_on.contains(node); });
    const bool lacks_ecc =
        counted_on.empty() && (scene_.has_format("nvidia_smi_q") || scene_.has_format("nvidia_smi_xml"));
    if (lacks_ecc || (looked_at_.empty() ? !scene_.telemetry.gpus.empty() : counted_on.empty() && missing.empty()))
      return;
    if (counted_on.empty() || !missing.empty())
      return not_checked(CheckId::gpu_state, {{Capture::nodes, list_of(missing)}});
    if (!found_.contains(CauseId::ecc_contained))
      rule_out(CauseId::ecc_uncorrectable,
               fmt::format("the counters of {} show none since the driver was loaded", counted(clean, "GPU")));
  }

  void of_job() {
    if (run_ == nullptr || !run_->failed) return;
    if (run_->events.empty()) {
      const bool was_read = gaps_.contains(CheckId::gap_job_log) ||
                            std::ranges::any_of(scene_.events(Kind::seen_question), [](const Event* asked) {
                              return asked->get(Capture::log_read) == "1";
                            });
      if (!was_read)
        not_checked(CheckId::job_log, {{Capture::job, run_->job},
                                       {Capture::pod, run_->records.empty() ? "" : run_->records.front()->name}});
    } else if (report_.verdict.cause != CauseId::inconclusive && run_->find(Kind::progress) != nullptr) {
      rule_out(CauseId::cuda_oom, "no allocation failed in the job's log");
    }
    if (run_->records.empty() && !run_->job.empty()) not_checked(CheckId::job_record, {{Capture::job, run_->job}});
  }

 private:
  template <class Covered>
  [[nodiscard]] std::vector<std::string> nodes_without(Covered covered) const {
    std::vector<std::string> missing;
    std::ranges::remove_copy_if(nodes_, std::back_inserter(missing),
                                [&](const std::string& node) { return covered(node) || looked_at_.contains(node); });
    return missing;
  }

  [[nodiscard]] bool found_in_layer(std::string_view layer) const {
    return std::ranges::any_of(found_,
                               [&](const CauseName& cause) { return scene_.catalog.cause(cause).layer == layer; });
  }

  void rule_out(const CauseName& cause, std::string because) {
    if (in_time_ && !found_.contains(cause)) report_.ruled_out.push_back({cause, std::move(because)});
  }

  void not_checked(const CheckName& id, const Captures& values) {
    const Check& check = scene_.catalog.check(id);
    report_.not_checked.push_back(
        {check.layer, fill_text(check.missing, values), command_of(scene_, check.how, values)});
  }

  const Scene& scene_;
  bool in_time_;
  Report& report_;
  const Run* run_;
  std::vector<std::string> nodes_;
  std::set<CauseName> found_;
  std::set<CheckName> gaps_;
  std::set<std::string> looked_at_;
};

}  // namespace

void add_coverage(const Scene& scene, bool in_time, Report& report) {
  Coverage coverage(scene, in_time, report);
  coverage.of_gaps();
  coverage.of_kernel_logs();
  coverage.of_gpu_states();
  coverage.of_job();
}

}  // namespace gpuwhy
