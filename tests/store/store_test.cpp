#include "store/store.h"

#include <gtest/gtest.h>

#include "host/files.h"
#include "host/temporary_folder.h"
#include "store/schema.h"

namespace gpuwhy {
namespace {

constexpr double kNow = 1.8e9;

PastEvent event_at(double time, int xid, CauseId cause, std::optional<int> pid = std::nullopt) {
  PastEvent event{.key = std::to_string(time),
                  .subject = {.node = "n", .pci = "0000:01:00", .pid = pid},
                  .kind = Kind::xid,
                  .signature = SignatureId::xid_unknown,
                  .cause = cause,
                  .xid = xid};
  event.first = event.last = event.recorded = time;
  return event;
}

std::vector<int> xids_in(Store& store) {
  std::vector<int> xids;
  for (const PastEvent& event : store.load().events) xids.push_back(event.xid.value_or(0));
  return xids;
}

TEST(Store, AMigrationKeepsWhatWasStoredAndOneThatFailsChangesNothing) {
  const TemporaryFolder folder;
  const std::string path = Store::path_in(folder.path());
  Store(path, Store::Access::write).save({{.events = {event_at(kNow, 79, CauseId::gpu_off_bus)}}}, kNow);
  Schema schema = history_schema();
  schema.steps.emplace_back("ALTER TABLE events ADD COLUMN later TEXT");
  schema.steps.emplace_back("DROP TABLE stays; NOT SQL");
  const auto database = open_sqlite(path, true, 0);
  EXPECT_THROW(migrate(*database, schema), StoreError);
  Store unchanged(path, Store::Access::read);
  EXPECT_EQ(xids_in(unchanged), std::vector{79});

  schema.steps.pop_back();
  migrate(*database, schema);
  EXPECT_EQ(version_of(*database, schema), 2);
  EXPECT_EQ(database->value("SELECT xid FROM events WHERE later IS NULL").whole(), 79);
  EXPECT_THROW(Store(path, Store::Access::write), StoreError);
}

TEST(Store, AnothersDatabaseIsLeftAlone) {
  const TemporaryFolder folder;
  const std::string path = Store::path_in(folder.path());
  open_sqlite(path, true, 0)->script("CREATE TABLE theirs (x)");
  const std::string before = read_file(path, 1 << 20);
  EXPECT_THROW(Store(path, Store::Access::write), StoreError);
  EXPECT_EQ(read_file(path, 1 << 20), before);
}

TEST(Store, AJobsFaultsCannotPushAGpusOut) {
  const TemporaryFolder folder;
  Store store(Store::path_in(folder.path()), Store::Access::write);
  Changes changes{{.events = {event_at(kNow - 9 * kDay, 48, CauseId::ecc_uncorrectable),
                              event_at(kNow - 800 * kDay, 79, CauseId::gpu_off_bus)}}};
  for (int i = 0; i < 20; ++i) changes.events.push_back(event_at(kNow - i, 31, CauseId::illegal_memory_access, i + 1));
  store.save(changes, kNow);
  store.prune({.events = 3}, kNow);
  EXPECT_EQ(xids_in(store), (std::vector{48, 31, 31}));
}

TEST(Store, AClockThatJumpsAheadEmptiesNothing) {
  const TemporaryFolder folder;
  Store store(Store::path_in(folder.path()), Store::Access::write);
  store.save({{.events = {event_at(kNow, 48, CauseId::ecc_uncorrectable)}}}, kNow);
  store.prune({}, kNow);
  for (int hour = 0; hour < 29 * 24; hour += 12) store.prune({.days = 40}, kNow + 5000 * kDay + hour * kHour);
  EXPECT_EQ(xids_in(store), std::vector{48});
  for (int day = 29; day < 32; ++day) store.prune({.days = 40}, kNow + (5000 + day) * kDay);
  EXPECT_EQ(xids_in(store), std::vector<int>()) << "A clock that has kept to its word for a month is believed.";
}

}  // namespace
}  // namespace gpuwhy
