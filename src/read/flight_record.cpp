#include "read/flight_record.h"

namespace gpuwhy {
namespace {

/// From the text "[0, 1]", or from a list.
std::vector<int> ranks_in(const Json& value) {
  const std::string text = value.is_array() ? value.dump(-1, ' ', true, Json::error_handler_t::ignore) : text_of(value);
  std::vector<int> ranks;
  for (Cursor at(text); !at.done(); at.take(1)) {
    if (const auto rank = to_int(at.take_while(is_digit))) ranks.push_back(*rank);
  }
  return ranks;
}

/// A dump does not say whose it is. PyTorch ends its name with the rank; failing that, only one rank may be in all
/// its groups.
std::optional<int> rank_of(const FlightRecord& record, std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  name = name.substr(0, name.find_last_of("0123456789") + 1);
  const auto named = to_int(name.substr(name.find_last_not_of("0123456789") + 1));
  std::optional<std::vector<int>> common;
  for (const auto& entry : record.groups) {
    std::vector<int> members = entry.second.members;
    if (members.empty()) continue;
    std::ranges::sort(members);
    if (common) std::erase_if(members, [&](int rank) { return !std::ranges::binary_search(*common, rank); });
    common = std::move(members);
  }
  if (named && (!common || has(*common, *named))) return named;
  return common && common->size() == 1 ? std::optional(common->front()) : std::nullopt;
}

/// "send 0->1" and "recv 1<-0" both end with the peer.
std::optional<int> peer_in(std::string_view name) {
  const auto arrow = name.find_last_of(">-");
  return arrow == std::string_view::npos ? std::nullopt : to_int(name.substr(arrow + 1));
}

void read_entry(const Json& entry, const Json& statuses, FlightRecord& record) {
  const Json& of = at(entry, {"process_group"});
  const std::string name = text_of(of.is_array() && !of.empty() ? of.front() : of);
  std::string operation = text_of(at(entry, {"profiling_name"}));
  operation.erase(0, operation.find(':') + 1);
  const bool direct = at(entry, {"is_p2p"}) == true || peer_in(operation).has_value();
  const auto number = to_integer(text_of(at(entry, {entry.contains("seq_id") ? "seq_id" : "collective_seq_id"})));
  if (!number) return;
  // Without timing, an operation stays "scheduled" after it has run; the status of its group tells.
  const Json& status = at(statuses, {text_of(at(entry, {"pg_id"})).c_str()});
  const bool finished = text_of(at(entry, {"state"})) == "completed" ||
                        (!direct && to_integer(text_of(at(status, {"last_completed_collective"}))) >= number &&
                         at(entry, {"retired"}) == true);
  FlightRecord::Group& group = record.groups[name];
  if (!direct) {
    group.entered = std::max(group.entered, number);
    // Collectives run in order, and a dump may list only those that have not finished.
    if (finished || !group.finished) group.finished = *number - (finished ? 0 : 1);
  }
  if (finished) {
    if (!direct) std::erase_if(record.unfinished, [&](const auto& it) { return it.group == name && !it.peer; });
  } else if (record.unfinished.size() < kMostUnfinished && (!direct || peer_in(operation))) {
    const Json& sizes = at(entry, {"input_sizes"});
    record.unfinished.push_back({name, operation.substr(0, 60),
                                 sizes.dump(-1, ' ', true, Json::error_handler_t::ignore).substr(0, 100), *number,
                                 peer_in(operation)});
  }
  constexpr double kLatest = 1e19;
  const Json& created = at(entry, {"time_created_ns"});
  if (!finished && !record.when.earliest && created.is_number() && created > 0 && created < kLatest)
    record.when = When::at(Stamp{created.get<double>() / 1e9, 0});
}

}  // namespace

bool read_flight_record(const Json& dump, Recorder& recorder) {
  if (!dump.contains("version") || (!dump.contains("pg_config") && !dump.contains("entries"))) return false;
  FlightRecord record;
  for (const auto& item : at(dump, {"pg_config"}).items()) {
    record.groups[item.key()] = {text_of(at(item.value(), {"desc"})), ranks_in(at(item.value(), {"ranks"}))};
  }
  for (const Json& entry : at(dump, {"entries"})) read_entry(entry, at(dump, {"pg_status"}), record);
  record.subject.rank = rank_of(record, recorder.evidence().inputs.front().file);
  if (!record.subject.rank) {
    recorder.problem("is a flight-recorder dump whose rank is not known: end its name with the rank, as PyTorch does");
    return true;
  }
  recorder.saw("flight_recorder");
  recorder.add(&Evidence::flights, std::move(record));
  return true;
}

}  // namespace gpuwhy
