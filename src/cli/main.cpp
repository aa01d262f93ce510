#include <CLI/CLI.hpp>

#include "cli/commands.h"

namespace gpuwhy {
namespace {

void add_rules_flag(CLI::App& command, std::vector<std::string>& rules) {
  command.add_option("--rules", rules, "Add or override signatures and Xid policy (may be repeated)")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

void add_server_flags(CLI::App& command, InputFlags& flags) {
  const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
    command.add_option(name, value, help)->type_name(type)->group("A metrics server");
  };
  add("--prometheus", flags.server.url, "URL", "Prometheus, Thanos, Mimir or VictoriaMetrics");
  add("--prometheus-token-file", flags.server.token_file, "FILE", "A bearer token; or set GPUWHY_PROMETHEUS_TOKEN");
  add("--prometheus-user", flags.server.user, "NAME", "For basic authentication");
  add("--prometheus-password-file", flags.server.password_file, "FILE",
      "Its password; or set GPUWHY_PROMETHEUS_PASSWORD");
  add("--prometheus-ca", flags.server.ca_file, "FILE", "The certificates to trust");
  add("--prometheus-tenant", flags.server.tenant, "NAME", "Sent as X-Scope-OrgID");
  add("--step", flags.step, "SPAN", "The time between points; by default a thousandth of the range");
  add("--timeout", flags.timeout, "SPAN", "For each query; the default is 60s");
}

void add_input_flags(CLI::App& command, InputFlags& flags, const std::vector<std::string>& formats) {
  const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
    return command.add_option(name, value, help)->type_name(type);
  };
  command.add_option("PATH", flags.paths, "Files, folders, archives, or - for standard input")->type_name("");
  add("--job", flags.job, "ID", "Ask about this Slurm job, or the pods whose names start so");
  add("--node", flags.node, "NAME", "Ask about this node");
  add("--gpu", flags.gpu, "GPU", "Ask about this GPU: its index, UUID or PCI address");
  add("--since", flags.since, "TIME", "Leave out what happened earlier: 2026-03-04T03:00, or 2h ago as 2h");
  add("--until", flags.until, "TIME", "Leave out what happened later");
  add("--zone", flags.zone, "ZONE", "Of the clocks that print none, such as +09:00");
  add("--price", flags.price, "MONEY", "Of one GPU-hour");
  add("--checkpoint-every", flags.checkpoint_every, "SPAN", "30m, 2h or 500steps, where the log does not say");
  add("--format", flags.format, "", "The default is text")->check(CLI::IsMember(formats));
  command.add_flag("-v,--verbose", flags.verbose, "Show everything, not one screen");
  add("--config", flags.config, "FILE", "The site's server, metric names and prices; or set GPUWHY_CONFIG");
  add_rules_flag(command, flags.rules);
  command.add_option("--threads", flags.threads, "The default is one for each core")->type_name("N");
  add_server_flags(command, flags);
}

CLI::App* add_diagnose(CLI::App& app, DiagnoseFlags& flags) {
  auto* command =
      app.add_subcommand("diagnose", "Why did this crash, hang or run slow, whose fault is it, and what do I do?");
  command->add_option("--symptom", flags.symptom, "Start from what you see")
      ->check(CLI::IsMember({"slow", "hung", "crashed", "idle"}))
      ->type_name("");
  add_input_flags(*command, flags, {"text", "json", "markdown", "html"});
  command->add_flag("--exit-code", flags.exit_code,
                    "Exit with 0 healthy, 10 job, 11 platform, 12 hardware, 13 unknown");
  command->footer(
      "Examples:\n  gpuwhy diagnose slurm-88123.out kern.log\n  gpuwhy diagnose --job 88123 logs.tar.gz\n"
      "  sudo dmesg -T | gpuwhy diagnose -\n"
      "  gpuwhy diagnose --symptom slow --job 88123 --prometheus http://prometheus:9090");
  return command;
}

CLI::App* add_waste(CLI::App& app, InputFlags& flags) {
  auto* command = app.add_subcommand("waste", "Where do my GPU-hours and my money go?");
  add_input_flags(*command, flags, {"text", "json", "csv", "html"});
  command->footer(
      "Examples:\n  gpuwhy waste --price 2.50 metrics.json sacct.txt\n"
      "  gpuwhy waste --prometheus http://prometheus:9090 --since 30d --format html > waste.html");
  return command;
}

void add_explain(CLI::App& app, ExplainFlags& flags) {
  auto* command = app.add_subcommand("explain", "What does this Xid, SXid, cause or log line mean?");
  command->add_option("WHAT", flags.what, "79, xid 94, sxid 12028, gpu_off_bus, or a log line in quotes")
      ->required()
      ->type_name("");
  add_rules_flag(*command, flags.rules);
}

int run(int argc, char** argv) {
  CLI::App app("Your hardware or my job? Finds why a GPU job failed or is slow, with the proof and the next step.",
               "gpuwhy");
  app.set_version_flag("--version", "gpuwhy " GPUWHY_VERSION);
  app.require_subcommand(0, 1);
  DiagnoseFlags diagnose_flags;
  ExplainFlags explain_flags;
  const auto* diagnose = add_diagnose(app, diagnose_flags);
  InputFlags waste_flags;
  const auto* waste = add_waste(app, waste_flags);
  add_explain(app, explain_flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(error.what()) + " (see --help)");
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return kUsageStatus;
  }
  if (waste->parsed()) return run_waste(waste_flags);
  return diagnose->parsed() ? run_diagnose(diagnose_flags) : run_explain(explain_flags);
}

}  // namespace
}  // namespace gpuwhy

int main(int argc, char** argv) try { return gpuwhy::run(argc, argv); } catch (const std::exception& error) {
  std::fprintf(stderr, "gpuwhy: %s\n", gpuwhy::printable(error.what()).c_str());
  return gpuwhy::kUsageStatus;
}
