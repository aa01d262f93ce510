#include "cli/inputs.h"

#include "catalog/config.h"
#include "cli/flag_values.h"
#include "cli/progress.h"
#include "host/system.h"
#include "read/read.h"

namespace gpuwhy {
namespace {

constexpr double kSearchedForAJob = 14 * kDay;
constexpr double kAfterAJob = 15 * kMinute;
constexpr double kMostSteps = 1e5;

Evidence read_paths(const InputFlags& flags, const Catalog& catalog) {
  const auto files = list_files(flags.paths);
  std::uint64_t total = 0;
  for (const FileEntry& file : files) total += file.size;
  const bool typed = has(flags.paths, "-") && is_terminal(stdin);
  if (typed) std::fputs("Paste the logs, then press Ctrl-D on a line of its own.\n", stderr);
  std::optional<ProgressLine> progress;
  if (!typed) progress.emplace(total);
  Evidence evidence = read_files(files, catalog,
                                 {.threads = flags.threads > 0 ? flags.threads : usable_cores(),
                                  .bytes_read = progress ? progress->counter() : nullptr});
  if (std::ranges::none_of(evidence.inputs, &Input::opened))
    throw UsageError(evidence.inputs.front().file + ": " + evidence.inputs.front().problem);
  return evidence;
}

std::string secret(const std::string& file, const char* variable) {
  if (file.empty()) return environment(variable);
  std::string text = text_of_file(file);
  while (text.ends_with('\n') || text.ends_with('\r')) text.pop_back();
  return text;
}

HttpOptions server_of(const InputFlags& flags, ServerSettings site) {
  // The config's credentials are for the config's server.
  if (!flags.server.url.empty() && !site.url.empty() && flags.server.url != site.url) site = {};
  const auto chosen = [&](std::string ServerSettings::*key) {
    return (flags.server.*key).empty() ? site.*key : flags.server.*key;
  };
  HttpOptions options{.url = chosen(&ServerSettings::url),
                      .user = chosen(&ServerSettings::user),
                      .ca_file = chosen(&ServerSettings::ca_file)};
  options.timeout = std::clamp(span_flag("--timeout", flags.timeout).value_or(site.timeout), 0.1, kDay);
  if (!options.ca_file.empty()) text_of_file(options.ca_file);
  if (!options.user.empty()) {
    options.password = secret(chosen(&ServerSettings::password_file), "GPUWHY_PROMETHEUS_PASSWORD");
  } else if (const auto token = secret(chosen(&ServerSettings::token_file), "GPUWHY_PROMETHEUS_TOKEN");
             !token.empty()) {
    options.headers.emplace_back("Authorization", "Bearer " + token);
  }
  if (const auto tenant = chosen(&ServerSettings::tenant); !tenant.empty())
    options.headers.emplace_back(site.tenant_header, tenant);
  return options;
}

TimeRange range_of(const Question& question, const Whereabouts& job, const Stamp& now, double usual_span) {
  const auto utc = [&](const Stamp& stamp) {
    return stamp.seconds - stamp.zone.value_or(question.zone.value_or(0)) * kMinute;
  };
  TimeRange range;
  range.to =
      question.until ? utc(*question.until) : std::min(utc(now), job.end ? utc(*job.end) + kAfterAJob : utc(now));
  const auto& start = question.since ? question.since : job.start;
  range.from = start ? utc(*start) : range.to - (question.job.empty() ? usual_span : kSearchedForAJob);
  if (range.to - range.from < 1) throw UsageError("--since is not before --until, which is now unless it is given");
  return range;
}

}  // namespace

Inputs::Inputs(const InputFlags& flags, double usual_span)
    : catalog(catalog_with(flags.rules)), question(question_of(flags)), now_(now()) {
  const std::string path = flags.config.empty() ? environment("GPUWHY_CONFIG") : flags.config;
  const Config config = path.empty() ? Config() : load_config({path, text_of_file(path)}, catalog);
  if (!question.zone) question.zone = zone_flag(path + ": zone", config.zone);
  question.prices.currency = config.prices.currency;
  if (!question.prices.given()) question.prices = config.prices;

  if (!flags.paths.empty()) files = read_paths(flags, catalog);
  if (flags.server.url.empty() && !flags.paths.empty()) return;
  const HttpOptions options = server_of(flags, config.prometheus);
  if (options.url.empty()) throw UsageError("give a PATH, or --prometheus URL (see --help)");
  // A server's times are in UTC, and sacct and the logs are taken to be on this machine's clock.
  if (!question.zone) question.zone = now_.zone;
  const Whereabouts job = whereabouts_in(files, question);
  const TimeRange range = range_of(question, job, now_, usual_span);
  const double step = span_flag("--step", flags.step).value_or(0);
  if (step > 0 && (range.to - range.from) / step > kMostSteps)
    throw UsageError("--step: that is more than 100,000 steps");
  server.emplace(options, catalog, range, step).begin(question, job.nodes);
}

}  // namespace gpuwhy
