// The fleet as a whole, and its nodes.
#include "server/call.h"

namespace gpuwhy {
namespace {

WebReply overview(const Call& call) {
  const auto review = call.fleet.review();
  Overview found{call.store()->glance(call.now), *review};
  found.glance.budget = call.fleet.budget_for(found.glance.total().nodes);
  return call.show(found);
}

template <auto list>
WebReply reviewed(const Call& call) {
  const auto review = call.fleet.review();
  const auto& items = (*review).*list;
  const Selection selection = call.selection();
  if (!selection.after.empty() && !to_integer(selection.after)) throw BadCursor();
  const auto first = std::clamp<std::int64_t>(to_integer(selection.after).value_or(0), 0, std::ssize(items));
  const auto end = std::min<std::int64_t>(first + selection.limit, std::ssize(items));
  using Item = typename std::remove_cvref_t<decltype(items)>::value_type;
  return call.show(Reviewed<Item>{
      *review, {{items.begin() + first, items.begin() + end}, end < std::ssize(items) ? std::to_string(end) : ""}});
}

WebReply nodes(const Call& call) { return call.show(call.store()->nodes(call.selection())); }

WebReply node(const Call& call) {
  const Selection latest{.node = call["node"], .limit = 20};
  const auto store = call.store();
  const auto found = store->node(latest.node);
  if (!found) throw Refusal(404, "no node " + latest.node + " reports");
  return call.show(NodeView{*found, store->incidents(latest), store->jobs(latest)});
}

WebReply retire(const Call& call) {
  if (!call.store()->retire(call["node"], call.now)) throw Refusal(404, "no node " + call["node"] + " reports");
  return call.reply(to_json(TextPairs{{"node", call["node"]}}));
}

}  // namespace

Handlers fleet_routes() {
  return {{"fleet", overview},
          {"findings", reviewed<&Review::insights>},
          {"replacements", reviewed<&Review::replacements>},
          {"downtimes", reviewed<&Review::downtimes>},
          {"nodes", nodes},
          {"node", node},
          {"retire", retire}};
}

}  // namespace gpuwhy
