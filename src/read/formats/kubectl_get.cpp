// kubectl get pods and kubectl get nodes.
#include "read/scheduler_records.h"
#include "read/table.h"

namespace gpuwhy {
namespace {

/// Between two crashes a pod is listed as running, with restarts such as "57 (2m ago)".
bool restarts_often(const Table& row) {
  constexpr int kManyRestarts = 5;
  Cursor at(row.cell({"restarts"}));
  if (row.cell({"status"}) != "Running" || at.digits().value_or(0) < kManyRestarts || !at.eat(" (")) return false;
  const int ago = at.digits().value_or(0);
  return at.eat("s") || (at.eat("m") && ago < 30);
}

class KubectlGet final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    if (line.message.starts_with("NAME")) {
      table_.emplace(line);
      if (!table_->has_column({"status"})) return close();
      recorder.saw("kubernetes");
      return Block::claimed;
    }
    if (!table_ || line.command || !table_->take(line)) return close();
    const Table& row = *table_;
    Observation where = recorder.observe(line, About::node);
    if (row.has_column({"roles"})) {
      if (!contains(row.cell({"status"}), "Ready")) return close();
      record_node_state(classifier, where, row.cell({"name"}), row.cell({"status"}), "");
    } else {
      if (Cursor ready(row.cell({"ready"})); !ready.digits() || !ready.eat("/")) return close();
      where.subject.node = short_host(row.cell({"node"}));
      record_pod(recorder, std::move(where), row.cell({"name"}),
                 restarts_often(row) ? "Restarting" : row.cell({"status"}));
    }
    return Block::claimed;
  }

 private:
  Block close() {
    table_.reset();
    return Block::closed;
  }

  std::optional<Table> table_;
};

}  // namespace

FormatEntry kubectl_get_format() { return {make_format<KubectlGet>, {" RESTARTS ", " ROLES "}}; }

}  // namespace gpuwhy
