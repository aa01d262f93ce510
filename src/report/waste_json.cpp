#include <cmath>

#include "report/json_parts.h"
#include "report/render.h"

namespace gpuwhy {
namespace {

using namespace json;

Json rounded(std::optional<double> value) { return value ? Json(std::round(*value * 1e4) / 1e4) : Json(); }

Json hours_of(const WasteGroup& group) {
  Json json{{"wasted_gpu_hours", rounded(group.wasted.hours)}, {"wasted_money", rounded(group.wasted.money)}};
  for (std::size_t kind = 0; kind < group.hours_by_kind.size(); ++kind)
    json[std::string(name_of(static_cast<LossKind>(kind))) + "_gpu_hours"] = rounded(group.hours_by_kind.at(kind));
  return json;
}

Json with_use(const WasteGroup& group) {
  Json json = hours_of(group);
  json["held_gpu_hours"] = rounded(group.held_hours);
  json["utilisation"] = rounded(group.utilisation());
  return json;
}

}  // namespace

std::string to_json(const Waste& waste) {
  const auto remedy = [&](const std::string& cause) {
    return waste.remedies.contains(cause) ? text(waste.remedies.at(cause)) : Json();
  };
  const auto groups = [&](const std::vector<WasteGroup>& all, const std::string& key) {
    return list(all, [&](const WasteGroup& group) {
      Json json{{key, text(group.name)}};
      json.update(key == "cause" ? hours_of(group) : with_use(group));
      if (key != "cause") json["main_cause"] = text(group.main_cause);
      json["remedy"] = remedy(group.main_cause);
      return json;
    });
  };
  const auto row = [](const WasteRow& it) {
    return Json{{"cause", it.cause},
                {"kind", name_of(it.kind)},
                {"estimated", it.kind == LossKind::slowdown},
                {"job", text(it.account.job)},
                {"user", text(it.account.user)},
                {"node", text(it.account.node)},
                {"model", text(it.account.model)},
                {"wasted_gpu_hours", rounded(it.amount.hours)},
                {"wasted_money", rounded(it.amount.money)}};
  };
  Json total = with_use(waste.total);
  total["free_gpu_hours"] = rounded(waste.free_hours);
  const Json document{{"schema", kWasteSchema},
                      {"from", json::time(waste.from)},
                      {"to", json::time(waste.to)},
                      {"gpus", waste.gpus},
                      {"currency", waste.priced ? text(waste.currency) : Json()},
                      {"total", total},
                      {"by_cause", groups(waste.by_cause, "cause")},
                      {"by_job", groups(waste.by_job, "job")},
                      {"by_user", groups(waste.by_user, "user")},
                      {"by_node", groups(waste.by_node, "node")},
                      {"rows", list(waste.rows, row)},
                      {"notes", list(waste.notes, text)},
                      {"not_checked", list(waste.not_checked, not_checked)},
                      {"inputs", list(waste.inputs, input)}};
  return document.dump(2) + '\n';
}

}  // namespace gpuwhy
