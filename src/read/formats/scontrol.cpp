// scontrol show job and scontrol show node.
#include "read/scheduler_records.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kMostKeys = 256;

class Scontrol final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    const auto cells = words(line.message);
    const bool is_pair = !cells.empty() && is_upper(cells[0].front()) && contains(cells[0], "=");
    // Slurm's daemons begin their sentences with "JobId=7" too.
    const bool starts = (line.message.starts_with("JobId=") || line.message.starts_with("NodeName=")) &&
                        (cells.size() == 1 || contains(cells[1], "="));
    const bool continues =
        !values_.empty() && !line.command && (is_pair || (line.indent > 0 && contains(line.message, "=")));
    if (starts || !continues) cut_off();
    if (!starts && !continues) return Block::closed;
    for (const auto word : cells) {
      const auto equals = word.find('=');
      if (equals == std::string_view::npos || values_.size() == kMostKeys) continue;
      const auto key = word.substr(0, equals);
      // A node's reason is the rest of its line.
      const bool to_end = key == "Reason" && values_.contains("NodeName");
      values_.emplace(key, to_end ? line.message.substr(line.message.find("Reason=") + 7) : word.substr(equals + 1));
      if (key == "JobState" || key == "State" || to_end) where_ = recorder.observe(line, About::node);
    }
    return is_pair ? Block::claimed : Block::open;
  }

  void cut_off() override {
    if (values_.contains("NodeName") && values_.contains("State")) {
      recorder.saw("slurm");
      record_node_state(classifier, where_, values_["NodeName"], values_["State"], values_["Reason"]);
      // A reason ends with who gave it and when: "[root@2026-03-04T03:12:41]".
      const std::string_view reason = values_["Reason"];
      where_.when = {parse_stamp(reason.substr(reason.rfind('@') + 1))};
      record_outage(recorder, where_, values_["NodeName"], values_["State"], trim(reason.substr(0, reason.rfind('['))),
                    gpus_in(values_["Gres"]));
    } else if (values_.contains("JobState")) {
      const auto& user = values_["UserId"];
      JobRecord job{where_, JobRecord::Type::job, values_["JobName"], user.substr(0, user.find('('))};
      job.when = {parse_stamp(values_["StartTime"]), parse_stamp(values_["EndTime"])};
      job.reason = values_["Reason"];
      if (values_["NodeList"] != "(null)") job.nodes = values_["NodeList"];
      job.gpus = gpus_in(values_[values_.contains("AllocTRES") ? "AllocTRES" : "TRES"]);
      job.elapsed = parse_elapsed(values_["RunTime"]);
      record_slurm_job(recorder, std::move(job), values_["JobId"], values_["JobState"]);
    }
    values_.clear();
  }

 private:
  ByName<std::string> values_;
  Observation where_;
};

}  // namespace

FormatEntry scontrol_format() { return {make_format<Scontrol>, {"JobId=", "NodeName="}}; }

}  // namespace gpuwhy
