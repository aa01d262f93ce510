// What LiveMachine does.
#include "recover/live/live_machine.h"

#include <fmt/format.h>

#include <cerrno>
#include <csignal>

#include "catalog/wording.h"
#include "cluster/fleet_client.h"
#include "recover/live/journal_file.h"
#include "report/alerts.h"
#include "store/store.h"

namespace gpuwhy {
namespace {

constexpr double kForACommand = 2 * kMinute;  // systemd gives a unit 90 s.
constexpr const char* kOurRelease = "for a recovery\n";
constexpr const char* kPaused = "paused-for-gpu-reset";

void save(const Node& node, const Changes& changes) {
  make_state_folder(node.state);
  Store(Store::path_in(node.state), Store::Access::write).save(changes, epoch_seconds());
}

std::string one_line(const ProgramOutput& output) {
  constexpr std::size_t kLongest = 300;
  std::string text = output.out + ' ' + output.complaint;
  std::ranges::replace(text, '\n', ' ');
  return fmt::format("{}", fmt::join(words(text), " ")).substr(0, kLongest);
}

}  // namespace

double LiveMachine::now() { return epoch_seconds(); }

void LiveMachine::sleep(double seconds) {
  if (!signals_) return sleep_for(seconds);
  if (signals_->wait(-1, seconds) == Daemon::Woken::to_stop) throw Interrupted();
}

void LiveMachine::tell(const std::string& text) {
  write_all(2, fmt::format("{}  {}\n", format_time(gpuwhy::now().seconds).substr(11), printable(text)));
}

std::string LiveMachine::ask_fleet() try {
  if (site_.fleet) FleetClient(site_.fleet()).post("/nodes/" + site_.node.name + "/permits");
  return site_.fleet || is_missing(site_.notes_folder())
             ? ""
             : "the agent reports to a server, which the config does not name (fleet.url)";
} catch (const std::runtime_error& error) {
  return std::string("the fleet gives no leave: ") + error.what();
}

Records LiveMachine::read_journal() { return on_this_clock(read_journal_file(site_.node.state), site_.node); }

void LiveMachine::write_journal(const Record& entry) {
  append_to_journal(site_.node.state, with_uptime(entry, site_.node));
}

void LiveMachine::remember(const PastEvent& event) {
  Changes changes;
  PastEvent& kept = changes.events.emplace_back(event);
  const Signature& meaning = routes_.catalog.signature(event.signature);
  kept.recorded = now();
  kept.first = kept.last = event.first.value_or(kept.recorded);
  kept.boot = site_.node.boot();
  kept.origin = Origin::driver;
  kept.means = fill_text(meaning.means, kept.captures);
  if (kept.key.empty()) kept.key = name_for({event.subject.pci, event.kind, std::to_string(kept.recorded)});
  if (kept.message.empty()) kept.message = kept.means;
  if (!kept.is_reset() && meaning.is_failure()) kept.cause = meaning.cause;
  kept.captures.emplace_back(Capture::recorded, "1");
  save(site_.node, changes);
}

void LiveMachine::keep_baseline(const Record& baseline) {
  Changes changes;
  changes.notes["baseline " + baseline.text("uuid")] = to_line(baseline);
  save(site_.node, changes);
}

void LiveMachine::alert(const PastIncident& ticket) {
  tell(alert_line(ticket));
  const std::string id = ticket.id + '-' + (ticket.closed ? "cleared" : name_for({ticket.advice}, 6));
  Changes unsent;
  for (const AlertTarget& target : site_.targets) {
    const Letter letter = target.letter(id, ticket, now());
    try {
      if (target.post(letter) / 100 == 2) continue;
    } catch (const std::runtime_error& error) {
      tell(fmt::format("{}: {}", target.name, error.what()));
    }
    tell(target.name + " did not take the ticket, so the agent will send it");
    unsent.letters.push_back(letter);
  }
  if (!unsent.letters.empty()) save(site_.node, unsent);
}

void LiveMachine::end_process(int pid, bool by_force) {
  signal_process(site_.node.root, pid, by_force ? SIGKILL : SIGTERM);
}

void LiveMachine::release(const Hold& hold) {
  constexpr double kAgentNotices = 1.5;
  switch (hold.kind) {
    case Hold::Kind::agent:
      if (is_missing(site_.node.release_file())) replace_file(site_.node.release_file(), kOurRelease);
      return sleep(kAgentNotices);
    case Hold::Kind::persistence:
      return site_.run("nvidia_smi", {"-pm", "0", "-i", hold.target}, kForACommand);
    case Hold::Kind::unit:
    case Hold::Kind::server:
      return site_.run("systemctl", {"stop", "--", hold.target}, kForACommand);
    case Hold::Kind::label:
      return Kubernetes(site_.kubernetes, kMinute).label(site_.kubernetes_node, hold.target, kPaused);
  }
}

void LiveMachine::restore(const Hold& hold) {
  Kubernetes api(site_.kubernetes, kMinute);
  switch (hold.kind) {
    case Hold::Kind::agent:
      // One that somebody made by hand is theirs to remove.
      if (HostRoot().read(site_.node.release_file()) == kOurRelease) remove_file(site_.node.release_file());
      return;
    case Hold::Kind::persistence:
      return site_.run("nvidia_smi", {"-pm", "1", "-i", hold.target}, site_.node.nvml.deadline * 3);
    case Hold::Kind::unit:
    case Hold::Kind::server:
      return site_.run("systemctl", {"start", "--", hold.target}, kForACommand);
    case Hold::Kind::label:
      if (api.node(site_.kubernetes_node).labels[hold.target] == kPaused)
        api.label(site_.kubernetes_node, hold.target, "true");
  }
}

ResetReply LiveMachine::reset(const Names& uuids) try {
  constexpr int kNotSupported = 3;
  // It did not get as far as the GPU. The last three are chroot's.
  static constexpr std::array kNotStarted{2, 4, 6, 9, 12, 13, 125, 126, 127};
  // With no -i, it would reset every GPU.
  if (uuids.empty() || !std::ranges::all_of(uuids, [](const std::string& uuid) { return uuid.starts_with("GPU-"); }))
    return {ResetOutcome::not_run, "a GPU has no UUID"};
  const auto output =
      run_program(site_.command("nvidia_smi", {"--gpu-reset", "-i", fmt::format("{}", fmt::join(uuids, ","))}),
                  site_.recovery.reset_deadline, {"LC_ALL=C"}, true);
  if (output.succeeded) return {ResetOutcome::done, one_line(output)};
  for (const ResetWording& wording : routes_.catalog.recovery.replies) {
    if (wording.pattern.found_in(output.out + output.complaint)) return {wording.outcome, one_line(output)};
  }
  return {output.status == kNotSupported
              ? ResetOutcome::unsupported
              : (has(kNotStarted, output.status) ? ResetOutcome::not_run : ResetOutcome::failed),
          one_line(output)};
} catch (const ProgramError& error) {
  return {error.code == ETIME ? ResetOutcome::hung : ResetOutcome::not_run, error.what()};
}

void LiveMachine::reboot() { site_.run("reboot", {}, kForACommand); }

void LiveMachine::after_reset() { site_.run("after_reset", {}, site_.recovery.settle); }

Record LiveMachine::self_test(const std::string& uuid, double seconds, const std::function<bool()>& may_go_on) {
  const auto stops = [&] { return signals_ && signals_->wait(-1, 0) == Daemon::Woken::to_stop; };
  return cuda::self_test(site_.cuda, uuid, seconds, [&] { return !stops() && may_go_on(); });
}

Record LiveMachine::dcgm_diagnostic(const Record& card, int level) try {
  static constexpr std::array kLongest{5 * kMinute, 15 * kMinute, 2 * kHour, 6 * kHour};
  constexpr int kNotFound = 127;
  // DCGM's -30 and -51, as a shell sees them.
  const auto is_failure = [](int status) { return status == 226 || status == 205; };
  const auto output =
      run_program(site_.command("dcgmi", {"diag", "-r", std::to_string(level), "-i", card.text("index")}),
                  kLongest.at(static_cast<std::size_t>(level - 1)), {"LC_ALL=C"});
  Record result{"self_test"};
  if (output.succeeded) return result.set("state", "passed").set("reason", fmt::format("level {}", level));
  if (output.status == kNotFound) return result.set("state", "missing").set("reason", "dcgmi is not installed");
  Names lines;
  for (const auto line : split(output.out, "\n")) {
    if (contains(line, "Fail")) lines.push_back(fmt::format("{}", fmt::join(words(line), " ")));
  }
  return result.set("state", is_failure(output.status) ? "failed" : "unavailable")
      .set("reason", lines.empty() ? one_line(output) : list_of(lines, 2));
} catch (const ProgramError& error) {
  return Record{"self_test"}.set("state", error.code == ENOENT ? "missing" : "unavailable").set("reason", error.what());
}

}  // namespace gpuwhy
