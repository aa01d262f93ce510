#include <cmath>

#include "report/fleet_render.h"
#include "report/json_parts.h"

namespace gpuwhy {
namespace {

using namespace json;

constexpr std::size_t kMostInSummary = 20;

std::string written(const Json& document) { return document.dump(2) + '\n'; }

template <class Item, class Convert>
Json page(const Listing<Item>& listing, Convert convert) {
  return {{"items", list(listing.items, convert)}, {"next", text(listing.next)}};
}

template <class Item, class Convert>
Json page(const Reviewed<Item>& it, Convert convert) {
  Json object{{"reviewed", utc(it.review.time)}, {"days", it.review.days}};
  object.update(page(it.listing, convert));
  return object;
}

template <class Item, class Convert>
Json first_of(const std::vector<Item>& items, Convert convert) {
  return list(
      std::vector(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(std::min(items.size(), kMostInSummary))),
      convert);
}

Json node(const FleetNode& it) {
  return {{"node", text(it.name)},     {"silent", it.silent},       {"last_seen", utc(it.seen)},
          {"model", text(it.model)},   {"gpus", it.gpus},           {"busy", it.busy},
          {"driver", text(it.driver)}, {"agent", text(it.version)}, {"problem", text(it.problem)}};
}

Json slot(const Record& it) {
  Json object{{"gpu", number(it.whole("index"))}};
  for (const char* name : {"pci", "uuid", "model", "state", "job", "pod", "namespace", "user"})
    object[name] = text(it.text(name));
  return object;
}

Json job(const FleetJob& it) {
  return {{"job", text(it.name)},
          {"name", text(it.title)},
          {"account", text(it.account)},
          {"namespace", text(it.space)},
          {"user", text(it.user)},
          {"state", text(it.state)},
          {"nodes", list(it.nodes, text)},
          {"started", utc(it.started)},
          {"ended", utc(it.ended)},
          {"status", it.is_pending() ? "pending" : (it.diagnosis.empty() ? "none" : "done")},
          {"diagnosis", text(it.diagnosis)},
          {"cause", text(it.cause)},
          {"owner", text(it.owner)},
          {"summary", text(it.summary)},
          {"problem", text(it.problem)}};
}

Json upload(const Diagnosis& it) {
  return {{"id", it.id},
          {"name", text(it.title)},
          {"tenant", text(it.tenant)},
          {"created", utc(it.created)},
          {"cause", text(it.cause)},
          {"owner", text(it.owner)},
          {"summary", text(it.summary)}};
}

Json token(const Token& it) {
  Json object{{"id", it.id},
              {"role", name_of(it.role)},
              {"for", text(it.subject)},
              {"label", text(it.label)},
              {"created", utc(it.created)},
              {"revoked", utc(it.revoked)}};
  if (!it.secret.empty()) object["token"] = it.secret;
  return object;
}

Json insight(const Insight& it) {
  Json object{{"kind", it.kind},
              {"summary", text(it.summary)},
              {"advice", text(it.advice)},
              {"time", utc(it.time)},
              {"program", text(it.program)}};
  return add_place(object, it.gpu);
}

Json replacement(const Replacement& it) {
  Json object = stay(it.card);
  object.update({{"score", it.score}, {"reasons", list(it.reasons, text)}});
  return object;
}

Json downtime(const Downtime& it) {
  Json object{{"incident", text(it.incident.id)}, {"cause", text(it.incident.cause)},
              {"fault", utc(it.fault)},           {"diagnosed", utc(it.incident.opened)},
              {"resumed", utc(it.resumed)},       {"gpu_hours", it.gpu_hours},
              {"cost", number(it.money)}};
  return add_place(object, it.incident.subject);
}

Json totals(const Review& it) {
  return {{"faults", it.downtimes.size()},
          {"mean_seconds_to_diagnosis", number(it.to_diagnosis)},
          {"mean_seconds_to_resume", number(it.to_resume)},
          {"gpu_hours", it.gpu_hours},
          {"cost", number(it.money)},
          {"currency", text(it.currency)}};
}

Json series(const Series& it) {
  constexpr std::size_t kPoints = 24;
  Json object{{"field", it.field},
              {"metric", text(it.metric)},
              {"device", text(it.device)},
              {"job", text(it.subject.job)},
              {"pod", text(it.holder.pod)},
              {"samples", it.points.size()},
              {"lowest", quantile(it.points, 0)},
              {"median", median(it.points)},
              {"highest", quantile(it.points, 1)}};
  add_place(object, it.subject)["points"] = list(spread(it.points, kPoints), [](const Point& point) {
    return Json::array(
        {is_dated(point.time) ? json::time(point.time) : Json(point.time), std::round(point.value * 1e3) / 1e3});
  });
  return object;
}

}  // namespace

std::string to_json(const TextPairs& fields) {
  Json object = Json::object();
  for (const auto& [name, value] : fields) object[name] = text(value);
  return written(object);
}

std::string to_json(const Overview& it) {
  const Glance& glance = it.glance;
  const auto model = [](const Glance::Model& one) {
    return Json{{"model", text(one.name)}, {"nodes", one.nodes}, {"gpus", one.gpus}, {"busy", one.busy}};
  };
  const Glance::Model all = glance.total();
  return written({{"nodes", all.nodes},
                  {"gpus", all.gpus},
                  {"busy", all.busy},
                  {"silent_nodes", glance.silent},
                  {"open_pages", glance.pages},
                  {"open_tickets", glance.tickets},
                  {"automatic", {{"nodes", glance.permits}, {"budget", glance.budget}}},
                  {"models", list(glance.models, model)},
                  {"incidents", list(glance.open, incident)},
                  {"impaired_nodes", list(glance.impaired, node)},
                  {"reviewed", utc(it.review.time)},
                  {"findings", first_of(it.review.insights, insight)},
                  {"replacements", first_of(it.review.replacements, replacement)},
                  {"downtime", totals(it.review)}});
}

std::string to_json(const NodeView& it) {
  Json object = node(it.node);
  object.update({{"slots", list(it.node.slots, slot)},
                 {"incidents", list(it.incidents.items, incident)},
                 {"jobs", list(it.jobs.items, job)}});
  return written(object);
}

std::string to_json(const JobView& it) {
  Json object = job(it.job);
  object["incidents"] = list(it.incidents.items, incident);
  return written(object);
}

std::string to_json(const IncidentView& it) {
  Json object = incident(it.incident);
  object["diagnosis"] = text(it.diagnosis);
  return written(object);
}

std::string to_json(const Reviewed<Downtime>& it) {
  Json object = totals(it.review);
  object.update(page(it, downtime));
  return written(object);
}

std::string to_json(const Listing<PastEvent>& it) {
  return written(page(it, [](const PastEvent& one) {
    Json object{{"id", text(one.key)}, {"kind", text(one.kind)}};
    object.update(event(one));
    return object;
  }));
}

std::string to_json(const Token& it) { return written(token(it)); }
std::string to_json(const Listing<FleetNode>& it) { return written(page(it, node)); }
std::string to_json(const Listing<FleetJob>& it) { return written(page(it, job)); }
std::string to_json(const Listing<PastIncident>& it) { return written(page(it, incident)); }
std::string to_json(const Listing<Diagnosis>& it) { return written(page(it, upload)); }
std::string to_json(const Listing<Token>& it) { return written(page(it, token)); }
std::string to_json(const Reviewed<Insight>& it) { return written(page(it, insight)); }
std::string to_json(const Reviewed<Replacement>& it) { return written(page(it, replacement)); }

std::string to_json(const Passage& it) {
  std::int64_t number = it.first;
  return written({{"file", text(it.file)}, {"lines", list(it.lines, [&](const std::string& line) {
                                              return Json{{"line", number++}, {"text", printable(line)}};
                                            })}});
}

std::string to_json(const SeriesList& it) {
  return written({{"total", it.total},
                  {"fields", it.fields},
                  {"series", list(it.series, series)},
                  {"inputs", list(it.inputs, input)}});
}

}  // namespace gpuwhy
