// The tables of sacct, squeue, sinfo and sacctmgr show event, with whatever columns the user chose.
#include "read/scheduler_records.h"
#include "read/table.h"

namespace gpuwhy {
namespace {

/// Any line has something under a header's columns, so a node's row is known by its state or its time.
bool is_row_of_node(const Table& row) {
  if (row.has_column({"state"})) return is_node_state(row.cell({"state"}));
  const auto time = row.cell({"timestamp", "timestart"});
  return time.empty() || time == "Unknown" || is_digit(time.front()) || parse_stamp(time);
}

class SlurmTable final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    if (line.command || line.system) return close();
    if (table_ && !table_->take(line)) return Block::open;
    if (table_ && (of_nodes_ ? read_node(*table_, line) : read_job(*table_, line))) return Block::claimed;
    if (read_bare_job(line)) return Block::claimed;
    if (table_ && !of_nodes_ && is_job_id(table_->cell({"jobid", "jobidraw"}))) {
      recorder.problem("line " + std::to_string(line.number) + " has a job whose state cannot be read");
      return Block::open;
    }
    const std::string text = lower(line.message.substr(0, 4096));
    if (!contains(text, "jobid") && !contains(text, "nodelist") && !contains(text, "hostnames") &&
        !contains(text, "timestart")) {
      // A job's comment or command may spill over a few lines.
      return table_ && !of_nodes_ && ++strays_ < 3 ? Block::open : close();
    }
    Table table(line);
    const bool of_jobs = table.has_column({"jobid", "jobidraw"}) && table.has_column({"state", "st"});
    of_nodes_ =
        !of_jobs && table.has_column({"nodelist", "hostnames", "nodename"}) && table.has_column({"state", "reason"});
    if (!of_jobs && !of_nodes_) return close();
    // An empty queue, or an empty list of drained nodes, says something. A header of sacct alone does not.
    if (table.has_column({"nodelistreason"})) recorder.saw("slurm_queue");
    if (of_nodes_) recorder.saw("slurm");
    end_listing();
    table_ = std::move(table);
    return Block::claimed;
  }

  void cut_off() override { end_listing(); }

 private:
  Block close() {
    end_listing();
    table_.reset();
    strays_ = 0;
    return Block::closed;
  }

  /// sinfo -R has no partitions, and lists only the nodes that are out of service.
  void count_node(const Table& row, const Line& line) {
    const auto partition = row.cell({"avail"});
    const bool closed = !partition.empty() && partition != "up";
    if (!row.has_column({"partition"}) || !(closed || is_out_of_service(row.cell({"state"})))) {
      any_in_service_ = true;
    } else if (!first_out_of_service_) {
      first_out_of_service_ = recorder.observe(line, About::node);
      first_out_of_service_->subject = {};
    }
  }

  void end_listing() {
    if (first_out_of_service_ && !any_in_service_)
      recorder.record(*first_out_of_service_, SignatureId::no_node_in_service);
    first_out_of_service_.reset();
    any_in_service_ = false;
  }

  bool read_job(const Table& row, const Line& line) {
    JobRecord job{recorder.observe(line, About::node)};
    const auto start = row.cell({"start", "starttime"});
    job.when = {parse_stamp(start), parse_stamp(row.cell({"end"}))};
    job.name = row.cell({"jobname", "name"});
    job.user = row.cell({"user"});
    job.nodes = row.cell({"nodelist", "nodelistreason"});
    job.elapsed = parse_elapsed(row.cell({"elapsed", "time"}));
    job.gpus = gpus_in(row.cell({"alloctres", "tresalloc", "allocgres", "reqtres"}));
    const bool dated = !start.empty() && is_digit(start.front());
    if (!record_slurm_job(recorder, job, row.cell({"jobid", "jobidraw"}), row.cell({"state", "st"}))) return false;
    if (dated && !job.when.earliest) {
      recorder.problem(
          "line " + std::to_string(line.number) + " has a start time that is not year-month-day, which was left out",
          false);
    }
    strays_ = 0;
    return true;
  }

  bool read_node(const Table& row, const Line& line) {
    const auto nodes = row.cell({"hostnames", "nodelist", "nodename"});
    if (nodes.empty() || contains(nodes, " ") || contains(nodes, "NODELIST") || !is_row_of_node(row)) return false;
    count_node(row, line);
    Observation where = recorder.observe(line, About::node);
    const auto state = row.has_column({"state"}) ? row.cell({"state"}) : "drained";
    where.when = {parse_stamp(row.cell({"timestamp", "timestart"})), parse_stamp(row.cell({"timeend"}))};
    record_outage(recorder, where, nodes, state, row.cell({"reason"}), gpus_in(row.cell({"gres", "tres"})));
    if (where.when.latest) return true;  // One of sacctmgr's events, which is over.
    where.when = When::at(where.when.earliest);
    record_node_state(classifier, where, nodes, state, row.cell({"reason"}));
    return true;
  }

  /// sacct -n -P: the id comes first, and a state, a start and an end are known by their look.
  bool read_bare_job(const Line& line) {
    if (line.message.empty() || !is_digit(line.message.front()) || !contains(line.message, "|")) return false;
    const auto cells = split_cells(line.message, "|");
    const auto state = std::ranges::find_if(cells, [](std::string_view cell) {
      return cell.size() > 3 && is_upper(cell[1]) && !slurm_state(cell).empty();
    });
    if (state == cells.end()) return false;
    JobRecord job{recorder.observe(line, About::node)};
    for (std::size_t i = 1; i + 1 < cells.size() && !job.when.latest; ++i) {
      job.when = {parse_stamp(cells[i]), parse_stamp(cells[i + 1])};
      if (!job.when.earliest || !job.when.latest) job.when = {};
    }
    return record_slurm_job(recorder, std::move(job), cells.front(), *state);
  }

  std::optional<Table> table_;
  bool of_nodes_ = false;
  int strays_ = 0;
  std::optional<Observation> first_out_of_service_;
  bool any_in_service_ = false;
};

}  // namespace

FormatEntry slurm_table_format() {
  return {make_format<SlurmTable>, {"JobID", "NODELIST", "HOSTNAMES", "TimeStart"}, true};
}

}  // namespace gpuwhy
