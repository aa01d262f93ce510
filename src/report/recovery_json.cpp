#include "report/json_parts.h"
#include "report/render.h"

namespace gpuwhy {
namespace {

using namespace json;

Json place(const Subject& it) {
  Json object = Json::object();
  return add_place(object, it);
}

Json flat(const Record& record) { return Json::parse(to_line(record)); }

Json step(const PlanStep& it) {
  return {{"step", name_of(it.stage)},
          {"why", text(it.why)},
          {"disturbs", list(it.disturbs, text)},
          {"needs", list(it.needs, text)}};
}

Json suspect(const Suspect& it) {
  Json object{{"why", text(it.why)}};
  return add_workload(object, it.workload);
}

Json verification(const Verification& it) {
  const auto trial = [](const Trial& one) {
    return Json{{"check", one.name}, {"result", name_of(one.result)}, {"detail", text(one.detail)}};
  };
  return {{"gpu", gpu(it.gpu)},
          {"result", name_of(it.result())},
          {"cause", text(it.cause)},
          {"checks", list(it.trials, trial)}};
}

Json conclusion(const Conclusion& it) {
  return {{"ending", name_of(it.ending)},
          {"text", text(it.text)},
          {"recovery", text(it.id)},
          {"verification", it.verification ? verification(*it.verification) : Json()}};
}

std::string document(const Json& fields) {
  Json whole{{"schema", kRecoverySchema}};
  whole.update(fields);
  return whole.dump(2) + '\n';
}

}  // namespace

std::string to_json(const Plan& plan, const std::optional<Conclusion>& outcome) {
  const Finding& finding = plan.trouble.finding;
  const bool has_trouble = !finding.cause.empty();
  return document({{"gpu", gpu(plan.gpu)},
                   {"remedy", name_of(plan.trouble.remedy)},
                   {"cause", text(finding.cause)},
                   {"confidence", has_trouble ? Json(name_of(finding.confidence)) : Json()},
                   {"summary", text(finding.summary)},
                   {"why", text(plan.trouble.why)},
                   {"evidence", list(finding.evidence, proof)},
                   {"steps", list(plan.steps, step)},
                   {"reset_set", list(plan.reset_set, place)},
                   {"actions", plan.steps.empty() ? list(plan.advice, action) : Json::array()},
                   {"suspect_jobs", list(plan.suspects, suspect)},
                   {"notes", list(plan.notes, text)},
                   {"outcome", outcome ? conclusion(*outcome) : Json()}});
}

std::string to_json(const Verification& it) { return document(verification(it)); }

std::string to_json(const Conclusion& it) { return document({{"outcome", conclusion(it)}}); }

std::string to_json(const Standing& it) {
  return document({{"paused_by", text(it.paused_by)},
                   {"unfinished", text(it.unfinished)},
                   {"quarantined", list(it.quarantined, place)},
                   {"unverified", list(it.unverified, place)},
                   {"journal", list(it.entries, flat)}});
}

std::string to_json(const RmaCase& it) {
  const auto criterion = [](const Criterion& one) {
    return Json{{"name", one.name},
                {"text", text(one.text)},
                {"of_nvidia", one.of_nvidia},
                {"met", number(one.met)},
                {"detail", text(one.detail)}};
  };
  const auto card = [](const Record& record) {
    Json object = flat(record);
    for (const char* key : {"gpuwhy", "record", "time", "pids"}) object.erase(key);
    object["serial"] = text(record.text("serial"));
    return object;
  };
  const auto event = [](const PastEvent& one) {
    return Json{
        {"time", utc(one.first)}, {"xid", number(one.xid)}, {"count", one.count}, {"message", text(one.message)}};
  };
  // The message of a reset names users.
  const auto reset = [](const PastEvent& one) {
    return Json{{"time", utc(one.first)}, {"outcome", text(std::string(capture(one.captures, Capture::outcome)))}};
  };
  return document({{"time", utc(it.time)},
                   {"node", text(it.node)},
                   {"driver", text(it.driver)},
                   {"gpu", card(it.gpu)},
                   {"criteria", list(it.criteria, criterion)},
                   {"events", list(it.past.events, event)},
                   {"resets", list(it.past.resets, reset)},
                   {"siblings", list(it.siblings, card)},
                   {"files", list(it.files, text)},
                   {"gaps", list(it.gaps, text)}});
}

}  // namespace gpuwhy
