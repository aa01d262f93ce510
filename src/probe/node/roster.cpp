#include "probe/node/roster.h"

#include <fmt/core.h>

#include <array>

#include "probe/node/node.h"

namespace gpuwhy {
namespace {

constexpr std::array<std::string_view, 9> kNames{"index", "pci",   "uuid",         "model", "serial",
                                                 "minor", "vbios", "architecture", "peers"};
/// What a reading of the load alone takes back, by not saying it again.
constexpr std::array<std::string_view, 8> kPassing{"unanswered", "hung",       "call",    "lost",
                                                   "unopened",   "unreadable", "partial", "pids"};

}  // namespace

void Roster::take(const Record& record) {
  if (record.kind == "nvml") {
    status_ = record;
    gpus_.clear();
  }
  const auto index = record.kind == "gpu" ? record.whole("index") : std::nullopt;
  if (!index) return;
  Record& gpu = gpus_.try_emplace(*index, Record{"gpu"}).first->second;
  const bool whole = record.flag(Field::health) || record.flag(Field::hung) || record.flag(Field::lost);
  std::erase_if(gpu.fields, [&](const auto& field) {
    return whole ? !has(kNames, field.first) && field.first != "time" : has(kPassing, field.first);
  });
  gpu.update(record);
}

void Roster::name_from(const Records& survey, const std::vector<Stay>& stays) {
  std::vector<std::string> addresses;
  for (const Record& device : survey) {
    if (device.kind == "bus_gpu" && device.text("driver") == "nvidia") addresses.push_back(device.text("pci"));
  }
  // NVML counts in the order of the bus. That is relied on only where all that can be compared agrees.
  const auto agrees = [&](const auto& entry) {
    const std::string pci = entry.second.text("pci");
    return entry.first < std::ssize(addresses) &&
           (pci.empty() || pci == addresses[static_cast<std::size_t>(entry.first)]);
  };
  const bool in_order = status_.whole("count") == std::ssize(addresses) && std::ranges::all_of(gpus_, agrees);
  for (auto& [index, gpu] : gpus_) {
    if (in_order) gpu.set("pci", addresses[static_cast<std::size_t>(index)]);
    for (auto stay = stays.rbegin(); stay != stays.rend() && gpu.text("uuid").empty(); ++stay) {
      if (stay->subject.pci == gpu.text("pci")) gpu.set("uuid", stay->subject.uuid).set("model", stay->model);
    }
  }
}

bool Roster::complete(double since) const {
  const auto answered = [&](const auto& entry) { return entry.second.number("time") >= since; };
  return !state().empty() && std::ranges::count_if(gpus_, answered) >= status_.whole("count").value_or(0);
}

Records Roster::records() const {
  Records records;
  if (!state().empty()) records.push_back(status_);
  if (state().empty()) records.push_back(gap_record("nvml", "NVML had not started in time"));
  if (state() == "missing")
    records.push_back(gap_record("nvml", "libnvidia-ml.so.1 is not installed, or cannot be loaded"));
  if (state() == "failed" || state() == "no_driver")
    records.push_back(gap_record("nvml", "NVML did not start (" + status_.text("error") + ")"));
  std::vector<std::string> unread;
  for (int index = 0; index < status_.whole("count").value_or(0); ++index) {
    const auto gpu = gpus_.find(index);
    if (gpu != gpus_.end()) records.push_back(gpu->second);
    const char* why = gpu == gpus_.end()                 ? "has not answered yet"
                      : gpu->second.flag("refused")      ? "may not be opened from here"
                      : gpu->second.flag(Field::partial) ? "was too slow to read whole"
                                                         : nullptr;
    if (why != nullptr) unread.push_back(fmt::format("GPU {} {}", index, why));
  }
  if (!unread.empty()) records.push_back(gap_record("gpus", list_of(unread, 2)));
  return records;
}

std::vector<std::pair<int, std::optional<double>>> processes_of(const Record& gpu) {
  std::vector<std::pair<int, std::optional<double>>> processes;
  for (const auto word : words(lookup(gpu.fields, "pids"))) {
    const auto colon = word.find(':');
    if (const auto pid = to_int(word.substr(0, colon)))
      processes.emplace_back(*pid, leading_number(word.substr(colon + 1)));
  }
  return processes;
}

Subject subject_of(const Record& gpu, const std::string& node) {
  return {.node = node, .pci = gpu.text("pci"), .uuid = gpu.text("uuid"), .gpu = gpu.whole("index")};
}

}  // namespace gpuwhy
