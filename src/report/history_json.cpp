#include "report/json_parts.h"
#include "report/render.h"

namespace gpuwhy {
namespace json {

Json stay(const Stay& it) {
  Json object{{"model", text(it.model)},
              {"serial", text(it.serial)},
              {"driver", text(it.driver)},
              {"first_seen", utc(it.first)},
              {"last_seen", utc(it.last)}};
  return add_place(object, it.subject);
}

Json event(const PastEvent& it) {
  Json object{{"time", utc(it.first)},
              {"last", utc(it.last)},
              {"uptime", number(it.first_uptime)},
              {"xid", number(it.xid)},
              {"count", it.count},
              {"cause", text(it.cause)},
              {"means", text(it.means)},
              {"message", text(it.message)},
              {"pid", number(it.subject.pid)},
              {"process", text(it.subject.program)},
              {"command", text(it.workload.command)},
              {"imported", it.origin == Origin::text},
              {"during_upkeep", it.quiet}};
  return add_workload(add_place(object, it.subject), it.workload);
}

}  // namespace json

namespace {

using namespace json;

Json reset(const PastEvent& it) {
  const auto field = [&](Capture name) { return text(std::string(capture(it.captures, name))); };
  Json object{{"time", utc(it.first)},
              {"count", it.count},
              {"message", text(it.message)},
              {"by", field(Capture::by)},
              {"outcome", field(Capture::outcome)},
              {"recovery", field(Capture::recovery)},
              {"xids", Json::array()}};
  for (const auto xid : words(capture(it.captures, Capture::xids))) object["xids"].push_back(to_int(xid).value_or(0));
  return add_workload(add_place(object, it.subject), it.workload);
}

Json change(const DriverChange& it) {
  return {{"time", utc(it.time)}, {"node", text(it.node)}, {"from", text(it.from)}, {"to", text(it.to)}};
}

Json trend(const CounterTrend& it) {
  return {{"uuid", text(it.uuid)},
          {"field", text(it.field)},
          {"points", list(it.points, [](const Point& point) {
             return Json{{"time", utc(point.time)}, {"value", point.value}};
           })}};
}

Json program(const ProgramFaults& it) {
  const auto place = [](const Subject& gpu) {
    Json object = Json::object();
    return add_place(object, gpu);
  };
  return {{"program", text(it.workload.program())},
          {"user", text(it.workload.user)},
          {"image", text(it.workload.image)},
          {"command", text(it.workload.command)},
          {"faults", it.faults},
          {"xids", it.xids},
          {"gpus", list(it.gpus, place)},
          {"jobs", list(it.jobs, text)},
          {"last", utc(it.last)}};
}

}  // namespace

std::string to_json(const HistoryView& found) {
  const Json document{{"schema", kHistorySchema},
                      {"gpus", list(found.stays, stay)},
                      {"events", list(found.events, event)},
                      {"incidents", list(found.incidents, incident)},
                      {"resets", list(found.resets, reset)},
                      {"driver_changes", list(found.driver_changes, change)},
                      {"trends", list(found.trends, trend)},
                      {"programs", list(found.programs, program)}};
  return document.dump(2) + '\n';
}

}  // namespace gpuwhy
