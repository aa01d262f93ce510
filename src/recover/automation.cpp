#include "recover/automation.h"

#include <fmt/format.h>

#include "diagnose/recovery_needs.h"

namespace gpuwhy {

std::string why_not_automatic(const Journal& journal, const RecoveryConfig& config, double now, bool is_closed) {
  if (!journal.paused_by().empty()) return "automation is paused by " + journal.paused_by();
  const int drains = journal.count("drain", now, "automatic", "1");
  return !is_closed && drains >= config.drains
             ? fmt::format("the budget of {} in 24 hours is spent", counted(config.drains, "automatic drain"))
             : "";
}

Record advice_entry(const Subject& gpu, const Trouble& trouble, const std::string& incident, const std::string& why) {
  Names steps;
  for (const Stage stage : stages_of(trouble.remedy)) steps.emplace_back(name_of(stage));
  Record entry =
      Record{"advice"}.set("incident", incident).set("cause", trouble.root).set("summary", trouble.finding.summary);
  return set_gpu(entry, gpu)
      .set("remedy", name_of(trouble.remedy))
      .set("steps", fmt::format("{}", fmt::join(steps, ", ")))
      .set("why", why);
}

Conclusion recover_by_itself(Machine& machine, const RecoveryConfig& config, const Subject& gpu,
                             const std::string& incident) {
  Executor executor(machine, config);
  if (executor.journal().unfinished()) return {Ending::untouched, "Another recovery is unfinished."};
  const Situation situation = machine.look();
  Grant grant{.by = "the agent", .automatic = true, .wait = config.wait, .dcgmi = config.dcgmi};
  const Plan plan = make_plan(situation, executor.journal(), config, gpu, grant);
  const Trouble seen = gravest(situation.troubles, plan.gpu.subject);
  if (seen.remedy == Remedy::none && plan.trouble.remedy == Remedy::none)
    return {Ending::untouched, "It needs nothing now."};
  grant.reach = config.reach_for(plan.trouble.root);
  std::string why = why_not_automatic(executor.journal(), config, situation.time, situation.queue.closed);
  if (grant.reach == Reach::advise) why = "recovery.automatic says to advise";
  if (quarantine_of(situation, executor.journal(), gpu) != nullptr && situation.queue.closed)
    why = "it is in quarantine";
  if (plan.trouble.remedy == Remedy::none) why = "it is not certain, or rests on what a job could write or bring about";
  if (why.empty()) why = machine.ask_fleet();
  if (!why.empty()) {
    machine.write_journal(
        advice_entry(plan.gpu.subject, plan.trouble.remedy == Remedy::none ? seen : plan.trouble, incident, why)
            .set("time", machine.now()));
    return {Ending::untouched, "Nothing was done, as " + why + '.'};
  }
  executor.begin(situation, plan, grant, Record().set("incident", incident));
  return executor.run();
}

std::string drain_by_itself(Machine& machine, const RecoveryConfig& config, const Finding& fault,
                            const std::string& words) {
  const Queue queue = machine.queue();
  if (!queue.problem.empty() || queue.closed) return queue.problem;
  const double now = machine.now();
  if (auto why = why_not_automatic(Journal(machine.read_journal()), config, now, false); !why.empty()) return why;
  if (auto why = machine.ask_fleet(); !why.empty()) return why;
  const std::string id = name_for({fault.subject.node, words, std::to_string(now)}, 8);
  const std::string reason = fmt::format("gpuwhy: {} {}", words, mark_of(id));
  Record entry = Record{"drain"}
                     .set("time", now)
                     .set("id", id)
                     .set("by", "a hook")
                     .set("closes", 1)
                     .set("automatic", 1)
                     .set("cause", fault.cause);
  machine.write_journal(set_gpu(entry, fault.subject).set("reason", reason));
  machine.drain(reason);
  return "";
}

}  // namespace gpuwhy
