#include "store/store.h"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "store/clock.h"
#include "store/rows.h"
#include "store/schema.h"

namespace gpuwhy {
namespace {

void widen(std::optional<double>& first, std::optional<double>& last, std::optional<double> from,
           std::optional<double> to) {
  if (from && (!first || from < first)) first = from;
  last = std::max(last, to);
}

}  // namespace

void make_state_folder(const std::string& folder) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::create_directories(folder, error))
    fs::permissions(folder, fs::perms::owner_all | fs::perms::group_read | fs::perms::group_exec, error);
  if (error) throw StoreError(folder + " cannot be made: " + error.message());
}

Store::Store(const std::string& path, Access access, double patience)

    : database_(open_sqlite(path, access == Access::write, patience)) {
  database_->script("PRAGMA cache_size = -256");
  const Schema schema = history_schema();
  const int version = version_of(*database_, schema);
  empty_ = access == Access::read && version == 0;
  if (access == Access::read) return;
  ready_sqlite_for_writing(*database_, true);
  if (version < std::ssize(schema.steps)) migrate(*database_, schema);
}

void Store::revise(const char* table, const std::string& columns, const char* key, Row row) {
  row.emplace_back(++revision_);
  database_->put(table, columns + ", revision", key, {row});
}

void Store::put_note(const std::string& name, const std::string& value) {
  database_->put("notes", "name, value", "name", {{name, value}});
}

void Store::put_stay(const Stay& stay) {
  const Subject& gpu = stay.subject;
  // That a card is still there is news to a server only now and then.
  const Cell untold = database_->value(
      "UPDATE stays SET last_seen = $5 WHERE uuid = $1 AND node = $2 AND pci = $3 AND first_seen = $4 AND driver = $6 "
      "AND "
      "boot = $7 AND gpu IS $8 AND CAST((last_seen - first_seen) / 21600 AS INTEGER) = CAST(($5 - first_seen) / 21600 "
      "AS INTEGER) RETURNING 1",
      {gpu.uuid, gpu.node, gpu.pci, stay.first, stay.last, stay.driver, stay.boot, gpu.gpu});
  if (!untold.number()) revise("stays", kStayColumns, "uuid, node, pci, first_seen", row_of(stay));
}

std::int64_t Store::merge(PastEvent event) {
  constexpr double kNoEnd = 1e12;
  const Subject& gpu = event.subject;
  std::vector<PastEvent> known;
  // An event with no date may be any; one with a date is near in time, or has only an uptime.
  const std::string alike =
      fmt::format("SELECT {} FROM events WHERE node = $1 AND pci = $2 AND signature = $3 AND ", kEventColumns);
  const auto take = [&](const Row& row) {
    if (PastEvent other = event_in(row); other.overlaps(event)) known.push_back(std::move(other));
  };
  if (event.first) {
    database_->run(
        alike + "latest >= $4 AND first_time <= $5 AND latest <= $6",
        {gpu.node, gpu.pci, event.signature, *event.first - kDay, event.latest() + kDay, event.latest() + 60 * kDay},
        take);
  }
  database_->run(alike +
                     "(first_time IS NULL OR $4 = 1) AND (first_uptime IS NULL OR (first_uptime <= $6 + 1 AND "
                     "last_uptime >= $5 - 1))",
                 {gpu.node, gpu.pci, event.signature, event.first ? 0.0 : 1.0, event.first_uptime.value_or(0),
                  event.last_uptime.value_or(kNoEnd)},
                 take);
  std::int64_t added = event.count;
  for (const PastEvent& other : known) added -= other.count;
  if (known.empty() && gpu.uuid.empty() && event.first) {
    event.subject.uuid =
        database_
            ->value("SELECT uuid FROM stays WHERE node = $1 AND pci = $2 AND first_seen <= $3 AND last_seen >= $3",
                    {gpu.node, gpu.pci, event.first})
            .text();
  }
  if (!known.empty()) {
    PastEvent& kept = known.back();
    kept.subject.fill_from(event.subject);
    if (kept.workload.empty()) kept.workload = event.workload;
    if (kept.boot.empty()) kept.boot = event.boot;
    if (kept.origin == Origin::text && event.origin != Origin::text) {
      kept.origin = event.origin;
      kept.message = event.message;  // Recovery asks whether that is the driver's own.
    }
    if (added > 0 || !kept.first) widen(kept.first, kept.last, event.first, event.last);
    if (added > 0 || !kept.first_uptime)
      widen(kept.first_uptime, kept.last_uptime, event.first_uptime, event.last_uptime);
    kept.count += std::max<std::int64_t>(added, 0);
    event = kept;
  }
  revise("events", kEventColumns, "id", row_of(event));
  return std::max<std::int64_t>(added, 0);
}

std::int64_t Store::save(const Changes& changes, double now) {
  std::int64_t added = 0;
  database_->transaction([&] {
    // They keep up with the clock, so a history that is put back from a copy gives none out a second time.
    const double before = revision_ = std::max(leading_number(note("revision")).value_or(0), std::floor(now * 1000));
    for (const Stay& stay : changes.stays) put_stay(stay);
    for (const PastEvent& event : changes.events) {
      if (event.maybe_known) {
        added += merge(event);
      } else {
        revise("events", kEventColumns, "id", row_of(event));
      }
    }
    for (const PastIncident& incident : changes.incidents)
      revise("incidents", kIncidentColumns, "id", row_of(incident));
    for (const Count& count : changes.counts) {
      Row row = row_of(count);
      row.emplace_back(++revision_);
      database_->run(
          "INSERT INTO counts VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (uuid, field, day) DO UPDATE SET seen = "
          "excluded.seen, value = excluded.value, revision = excluded.revision WHERE excluded.seen >= counts.seen",
          row);
    }
    for (const auto& [name, value] : changes.notes) put_note(name, value);
    for (const auto& [id, records] : changes.captures)
      revise("captures", "incident, saved, records", "incident", {id, now, records});
    if (revision_ > before) put_note("revision", fmt::format("{:.0f}", revision_));
    for (const Letter& letter : changes.letters)
      database_->put("letters", "target, id, queued, body", "target, id",
                     {{letter.target, letter.id, letter.queued, letter.body}});
    for (const Letter& letter : changes.delivered)
      database_->run("DELETE FROM letters WHERE target = $1 AND id = $2", {letter.target, letter.id});
  });
  return added;
}

void Store::prune(const Retention& retention, double now) {
  const double reached = leading_number(note("pruned")).value_or(now);
  const Calendar calendar = Calendar{reached, leading_number(note("clock read")).value_or(reached),
                                     leading_number(note("clock jumped")).value_or(0)}
                                .at(now);
  const double oldest = calendar.today - retention.days * kDay;
  database_->transaction([&] {
    put_note("pruned", fmt::format("{:.0f}", calendar.today));
    put_note("clock read", fmt::format("{:.0f}", calendar.read));
    put_note("clock jumped", fmt::format("{:.0f}", calendar.jumped));
    database_->run("DELETE FROM events WHERE latest < $1 AND recorded < $1", {oldest});
    database_->run("DELETE FROM incidents WHERE closed < $1", {oldest});
    database_->run("DELETE FROM stays WHERE last_seen < $1", {oldest});
    database_->run("DELETE FROM letters WHERE queued < $1", {oldest});
    database_->run(
        "DELETE FROM counts WHERE seen < $1 AND (uuid NOT IN (SELECT uuid FROM stays) OR day < (SELECT max(day) FROM "
        "counts AS later WHERE later.uuid = counts.uuid AND later.field = counts.field))",
        {oldest});
    const auto keep = [&](const char* table, const char* key, const std::string& order, int most) {
      const double count = database_->value(fmt::format("SELECT count(*) FROM {}", table)).number().value_or(0);
      if (count <= most) return;
      database_->run(
          fmt::format("DELETE FROM {0} WHERE {1} IN (SELECT {1} FROM {0} ORDER BY {2} LIMIT $1)", table, key, order),
          {count - most});
    };
    // What a job can cause at will goes first, so that it cannot push a GPU's record out.
    keep("events", "id",
         fmt::format("pci <> '' AND (pid IS NULL OR cause NOT IN ('{}')), latest",
                     fmt::join(std::vector<CauseName>(kCausedAtWill.begin(), kCausedAtWill.end()), "', '")),
         retention.events);
    keep("incidents", "id", "closed IS NULL, severity = 'page', opened", retention.incidents);
    keep("captures", "incident", "incident IN (SELECT id FROM incidents WHERE severity = 'page'), saved",
         retention.captures);
  });
}

History Store::load(double since, int most_events) {
  History history;
  if (empty_) return history;
  const auto select = [](const char* columns, const char* rest) {
    return fmt::format("SELECT {} FROM {}", columns, rest);
  };
  database_->run(select(kStayColumns, "stays ORDER BY last_seen, pci"), {},
                 [&](const Row& row) { history.stays.push_back(stay_in(row)); });
  database_->run(
      select(kEventColumns, "events WHERE latest >= $1 ORDER BY latest DESC, last_uptime DESC, id DESC LIMIT $2"),
      {since, static_cast<double>(most_events)}, [&](const Row& row) { history.events.push_back(event_in(row)); });
  std::ranges::reverse(history.events);
  database_->run(select(kIncidentColumns, "incidents WHERE closed IS NULL OR closed >= $1 ORDER BY opened"), {since},
                 [&](const Row& row) { history.incidents.push_back(incident_in(row)); });
  database_->run(
      "SELECT uuid, field, day, seen, was, value FROM counts WHERE seen >= $1 OR day = (SELECT max(day) FROM counts AS "
      "later "
      "WHERE later.uuid = counts.uuid AND later.field = counts.field) ORDER BY seen, field",
      {since}, [&](const Row& row) { history.counts.push_back(count_in(row)); });
  return history;
}

Batch Store::changes_after(double after, int most) {
  Batch batch{.spool = note("spool"), .after = after};
  // A row that changes meanwhile gets a later revision, and goes with the next batch.
  batch.upto = batch.latest = leading_number(note("revision")).value_or(0);
  if (after >= batch.latest) return batch;
  for (const char* table : {"stays", "events", "incidents", "counts", "captures"}) {
    const Cell last = database_->value(
        fmt::format("SELECT revision FROM {} WHERE revision > $1 ORDER BY revision LIMIT 1 OFFSET $2", table),
        {after, std::string_view(table) == "captures" ? 0.0 : most - 1.0});
    batch.upto = std::min(batch.upto, last.number().value_or(batch.upto));
  }
  const auto each = [&](const char* table, const char* columns, const Database::OnRow& take) {
    database_->run(fmt::format("SELECT {} FROM {} WHERE revision > $1 AND revision <= $2", columns, table),
                   {after, batch.upto}, take);
  };
  each("stays", kStayColumns, [&](const Row& row) { batch.stays.push_back(stay_in(row)); });
  each("events", kEventColumns, [&](const Row& row) { batch.events.push_back(event_in(row)); });
  each("incidents", kIncidentColumns, [&](const Row& row) { batch.incidents.push_back(incident_in(row)); });
  each("counts", kCountColumns, [&](const Row& row) { batch.counts.push_back(count_in(row)); });
  each("captures", "incident, records", [&](const Row& row) { batch.captures[row[0].text()] = row[1].text(); });
  return batch;
}

std::string Store::note(const std::string& name) {
  return empty_ ? "" : database_->value("SELECT value FROM notes WHERE name = $1", {name}).text();
}

std::string Store::capture(const std::string& incident) {
  return empty_ ? "" : database_->value("SELECT records FROM captures WHERE incident = $1", {incident}).text();
}

std::vector<Letter> Store::letters() {
  std::vector<Letter> letters;
  database_->run("SELECT target, id, queued, body FROM letters ORDER BY queued", {}, [&](const Row& row) {
    letters.push_back({row[0].text(), row[1].text(), row[2].number().value_or(0), row[3].text()});
  });
  return letters;
}

std::vector<XidCount> Store::xid_counts(const std::string& node, const std::string& boot) {
  std::vector<XidCount> counts;
  database_->run(
      "SELECT xid, sum(repeats), pci FROM events WHERE node = $1 AND boot = $2 AND xid IS NOT NULL GROUP BY xid, pci",
      {node, boot}, [&](const Row& row) {
        counts.push_back(
            {row[0].whole().value_or(0), static_cast<std::int64_t>(row[1].number().value_or(0)), node, row[2].text()});
      });
  return counts;
}

}  // namespace gpuwhy
