// ps, for who owns a process and which job it belongs to.
#include "read/format.h"
#include "read/table.h"

namespace gpuwhy {
namespace {

bool is_process(const Table& row) {
  const auto is_number = [&](std::string_view name) {
    return !row.has_column({name}) || leading_number(row.cell({name}));
  };
  return to_int(row.cell({"pid"})) && is_number("ppid") && is_number("cpu");
}

class Ps final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    static const Pattern slurm_cgroup(R"(/job_(\d+)/)");
    if (table_ && !line.command && table_->take(line) && is_process(*table_)) {
      Process process{recorder.observe(line, About::node), to_int(table_->cell({"ppid"})),
                      std::string(table_->cell({"user", "uid"}))};
      process.subject.pid = to_int(table_->cell({"pid"}));
      process.subject.program = table_->cell({"cmd", "command"}).substr(0, 200);
      process.zombie = contains(process.subject.program, "<defunct>");
      if (const auto job = slurm_cgroup.groups(line.message); !job.empty()) process.subject.job = job[1];
      classifier.classify_text(
          std::string("process state: ").append(table_->cell({"stat", "s"})).append("; command: ") +
              process.subject.program,
          process);
      recorder.add(&Evidence::processes, std::move(process));
      return Block::claimed;
    }
    table_.emplace(line);
    if (line.command || std::ranges::any_of(line.message, is_digit) || !table_->has_column({"pid"}) ||
        !table_->has_column({"ppid", "user", "uid", "stat", "tty"})) {
      table_.reset();
      return Block::closed;
    }
    recorder.saw("ps");
    return Block::claimed;
  }

 private:
  std::optional<Table> table_;
};

}  // namespace

FormatEntry ps_format() { return {make_format<Ps>, {" PPID ", " %CPU ", " STAT "}}; }

}  // namespace gpuwhy
