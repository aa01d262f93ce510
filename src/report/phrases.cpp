#include "report/phrases.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace gpuwhy {

std::string badge_of(const Finding& finding) {
  static constexpr std::array<std::string_view, 5> kBadges{"HEALTHY", "JOB", "PLATFORM", "HARDWARE", "UNKNOWN"};
  if (finding.cause == CauseId::stopped) return "STOPPED";
  return std::string(kBadges.at(static_cast<std::size_t>(finding.owner)));
}

std::string facts_line(std::vector<std::string> facts) {
  std::erase(facts, "");
  return fmt::to_string(fmt::join(facts, " · "));
}

std::string facts_of(const Finding& finding) {
  const Subject& subject = finding.subject;
  std::vector<std::string> ranks;
  ranks.reserve(finding.ranks.size());
  for (const int rank : finding.ranks) ranks.push_back(std::to_string(rank));
  const std::string time = finding.time ? second_of(*finding.time) : "";
  std::vector<std::string> facts{finding.owner == Owner::none ? "" : finding.cause.text(),
                                 list_of(finding.nodes),
                                 list_of(finding.pcis),
                                 finding.model,
                                 subject.job.empty() ? "" : "job " + subject.job,
                                 ranks.empty() ? "" : (ranks.size() > 1 ? "ranks " : "rank ") + list_of(ranks),
                                 time};
  return facts_line(std::move(facts));
}

std::string place_of(const Proof& proof) {
  return proof.line > 0 ? fmt::format("{}:{}", proof.file, proof.line) : proof.file;
}

std::string place_of(const Candidate& candidate) {
  const std::string place = place_of(Proof{candidate.file, candidate.line});
  return facts_line({candidate.node, candidate.pci,
                     candidate.count > 1 ? fmt::format("{} and {} more", place, candidate.count - 1) : place});
}

std::string as_sentence(const std::string& summary) {
  const bool closed =
      summary.ends_with('.') || summary.ends_with('!') || summary.ends_with('?') || summary.ends_with("…");
  return closed ? summary : summary + '.';
}

std::span<const Finding> precursors_in(const Report& report) {
  const auto& all = report.other_findings;
  return {all.begin(), std::ranges::find(all, false, &Finding::precedes_verdict)};
}

std::span<const Finding> unrelated_in(const Report& report) {
  return std::span(report.other_findings).subspan(precursors_in(report).size());
}

std::vector<std::string> notes_of(const Finding& finding) {
  auto notes = finding.details;
  const auto figure = [&](const char* name) { return finding.figures.contains(name) ? finding.figures.at(name) : 0; };
  std::string cost =
      figure("slowdown") > 0 ? fmt::format("It runs an estimated {:.1f} times slower", figure("slowdown")) : "";
  if (figure("wasted_gpu_hours") >= 0.05 && !finding.figures.contains("seconds_to_oom")) {
    cost += fmt::format("{} cost {} GPU-hours", cost.empty() ? "It has" : ", which has",
                        grouped(figure("wasted_gpu_hours"), 1));
    if (figure("wasted_money") > 0) cost += ", or " + money_of(figure("wasted_money"), finding.currency);
  } else if (figure("wasted_money") > 0) {
    cost = "Those hours cost " + money_of(figure("wasted_money"), finding.currency);
  }
  if (!cost.empty() && finding.cause != CauseId::inconclusive) notes.push_back(cost + ".");
  if (finding.outputs_suspect) notes.emplace_back("Results that this GPU computed lately may be wrong.");
  return notes;
}

std::string headline_of(const Finding& consequence) {
  const bool unexplained =
      consequence.cause == CauseId::inconclusive || consequence.cause == CauseId::collective_timeout;
  std::string text = unexplained && !consequence.evidence.empty() ? consequence.evidence.front().means
                                                                  : as_sentence(consequence.summary);
  if (unexplained && !consequence.details.empty()) (text += ' ') += consequence.details.front();
  return text;
}

std::string grouped(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  for (std::size_t at = std::min(text.find('.'), text.size()); at > 3; at -= 3) text.insert(at - 3, ",");
  return text;
}

std::string money_of(double amount, const std::string& currency) {
  return currency + (!currency.empty() && is_letter(currency.back()) ? " " : "") +
         grouped(amount, amount < 100 ? 2 : 0);
}

std::string second_of(double time) {
  std::string text = format_time(time);
  std::ranges::replace(text, 'T', ' ');
  return text;
}

std::string minute_of(double time) {
  const std::string text = second_of(time);
  return text.substr(0, text.size() - 3);
}

std::string sparkline(Samples course) {
  static constexpr std::array kBlocks{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  constexpr std::size_t kWidest = 48;
  const double highest = quantile(course, 1);
  const double range = highest - quantile(course, 0);
  const bool one_way = range > 0.03 * highest && std::abs(rise(course)) >= 0.9 * range;
  const double base = one_way ? highest - range : 0;
  std::string line;
  for (const Point& point : spread(course, kWidest)) {
    const double height = highest > 0 ? std::clamp((point.value - base) / (highest - base), 0.0, 1.0) : 0;
    line += kBlocks.at(static_cast<std::size_t>(std::lround(height * (kBlocks.size() - 1))));
  }
  return line;
}

}  // namespace gpuwhy
