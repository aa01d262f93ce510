#include "agent/sample_window.h"

#include <fmt/core.h>

#include "probe/node/roster.h"
#include "read/gpu_recorder.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kMostOfProcesses = 128;
constexpr std::size_t kMostKept = 2048;
constexpr double kSlack = 0.1;  // Of the span: old points go in batches.

}  // namespace

std::vector<FieldName> load_fields() {
  return {Field::utilisation, Field::sm_active, Field::memory_used,   Field::temperature,
          Field::power,       Field::sm_clock,  Field::clock_reasons, Field::latency};
}

SampleWindow::SampleWindow(std::string node, std::vector<FieldName> fields, double step, double span)
    : node_(std::move(node)), fields_(std::move(fields)), step_(step), span_(span) {}

bool SampleWindow::takes(double now) {
  // A clock that was set back would put new points before old ones.
  if (now < last_ - step_) series_.clear();
  if (now >= last_ - step_ && now < last_ + step_ - 0.5) return false;
  last_ = now;
  if (std::abs(now - trimmed_) < kSlack * span_) return true;
  trimmed_ = now;
  for (auto& entry : series_)
    std::erase_if(entry.second.points, [&](const Point& point) { return point.time < now - span_; });
  std::erase_if(series_, [](const auto& entry) { return entry.second.points.empty(); });
  return true;
}

void SampleWindow::follow_clock(double jump) {
  last_ += jump;
  trimmed_ += jump;
  for (auto& entry : series_) {
    for (Point& point : entry.second.points) point.time += jump;
  }
}

template <class Describe>
void SampleWindow::add(const std::string& key, Point point, Describe describe) {
  auto found = series_.find(key);
  if (found == series_.end()) {
    if (series_.size() == kMostKept) return;
    found = series_.emplace(key, Series()).first;
    Series& series = found->second;
    series.subject.node = node_;
    describe(series);
    series.metric = series.field;
  }
  Points& points = found->second.points;
  // Doubling would leave up to half of the window's memory unused.
  if (points.size() == points.capacity()) points.reserve(points.size() + 32);
  points.push_back(point);
}

void SampleWindow::add_gpu(const Record& gpu, const Workload& holder, double now) {
  const std::string prefix = gpu.text("index") + gpu.text("uuid");
  for (const auto& field : fields_) {
    const auto value = gpu.number(field == Field::latency && gpu.flag(Field::hung) ? Field::hung : field);
    if (!value) continue;
    // One field is enough to say who had the GPU.
    const bool labelled =
        field == Field::utilisation || (field == Field::engine_active && !gpu.number(Field::utilisation));
    std::string key = prefix + field.text();
    if (labelled) (key += holder.job) += holder.pod;
    add(key, {now, *value}, [&](Series& series) {
      series.subject = subject_of(gpu, node_);
      series.field = field;
      series.model = gpu.text("model");
      if (!labelled) return;
      series.subject.job = holder.job;
      series.holder = {holder.pod, holder.space};
    });
  }
}

void SampleWindow::add_process(const Record& gpu, int pid, double mebibytes, double now) {
  const std::string name = fmt::format("pid {} on GPU {}", pid, gpu.text("index"));
  if (!series_.contains(name)) {
    const auto first = series_.lower_bound("pid ");
    const auto last = series_.lower_bound("pid!");
    const auto staleness = [](const auto& entry) { return entry.second.points.back().time; };
    if (static_cast<std::size_t>(std::distance(first, last)) >= kMostOfProcesses) {
      const auto stalest = std::ranges::min_element(first, last, {}, staleness);
      if (staleness(*stalest) >= now - 2 * step_) return;
      series_.erase(stalest);
    }
  }
  add(name, {now, mebibytes}, [&](Series& series) {
    series.field = Field::host_process_memory;
    series.device = name;
  });
}

void SampleWindow::add_load(const Record& load, double now) {
  for (const auto& entry : load.fields) {
    const auto value = entry.first.starts_with("host_") ? load.number(entry.first) : std::nullopt;
    if (!value) continue;
    add(entry.first + load.text("device"), {now, *value}, [&](Series& series) {
      series.field = FieldName(entry.first);
      series.device = load.text("device");
    });
  }
}

std::vector<Series> SampleWindow::series(double from, double to) const {
  std::vector<Series> all;
  all.reserve(series_.size());
  for (const auto& entry : series_) {
    const Samples part = between(entry.second.points, from, to);
    if (part.empty()) continue;
    Series& series = all.emplace_back(entry.second);
    if (part.size() < series.points.size()) series.points.assign(part.begin(), part.end());
    series.when = when_of(series.points, 0);
  }
  return all;
}

}  // namespace gpuwhy
