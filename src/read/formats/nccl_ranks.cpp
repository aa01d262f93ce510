// Where each rank runs, from NCCL's "comm ... rank 3 nranks 16 cudaDev 3 nvmlDev 3 busId 5d000".
#include "read/format.h"

namespace gpuwhy {
namespace {

class NcclRanks final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    Cursor at(line.message);
    const auto rank = at.until(" rank ", 120) ? at.digits() : std::nullopt;
    const auto size = at.eat(" nranks ") ? at.digits() : std::nullopt;
    if (!rank || !size || !line.pid) return Block::closed;

    // A process joins many communicators. Its rank in the largest is the global one.
    auto& placements = recorder.evidence().placements;
    const auto key = std::tuple(*line.pid, recorder.attempt(), std::string(line.host));
    const auto known = by_process_.find(key);
    if (known != by_process_.end() && placements[known->second].world_size >= *size) return Block::closed;

    recorder.saw("job_log");
    Placement placement{recorder.observe(line, About::job), *size, line.task, recorder.attempt()};
    placement.subject.rank = line.rank.value_or(*rank);
    if (at.until(" nvmlDev ", 40)) placement.seen_as = at.digits();
    if (at.until(" busId ", 60)) placement.subject.pci = pci_from_bus_id(at.take_while(is_alnum));
    if (known != by_process_.end()) {
      placements[known->second] = std::move(placement);
    } else {
      if (placements.size() < kMostRecords) by_process_.emplace(key, placements.size());
      recorder.add(&Evidence::placements, std::move(placement));
    }
    return Block::closed;
  }

 private:
  std::map<std::tuple<int, int, std::string>, std::size_t> by_process_;
};

}  // namespace

FormatEntry nccl_ranks_format() { return {make_format<NcclRanks>, {" cudaDev "}}; }

}  // namespace gpuwhy
