#include "diagnose/join/log_sections.h"

namespace gpuwhy {
namespace {

using MarkType = KernelMark::Type;

bool has_clock(const KernelMark& mark) { return mark.date || mark.uptime; }

enum class ClockStep : std::uint8_t { onward, reboot, other_log };

ClockStep clock_step(const KernelMark& before, const KernelMark& mark) {
  constexpr double kDisorder = 3;  // Seconds by which the lines of different processors may be out of order.
  if (before.date.has_value() != mark.date.has_value()) return ClockStep::other_log;
  const double elapsed = mark.date.value_or(0) - before.date.value_or(0);
  if (elapsed < -kClockDrift) return ClockStep::other_log;
  if (!before.uptime || !mark.uptime || *mark.uptime >= *before.uptime - kDisorder) return ClockStep::onward;
  // Excerpts are pasted in any order, so an uptime that falls is a reboot only where the new boot fits in between.
  return *mark.uptime <= (mark.date ? elapsed + kClockDrift : kBootTime) ? ClockStep::reboot : ClockStep::other_log;
}

class SectionCutter {
 public:
  void take(const KernelMark& mark) {
    const bool other_file = sections_.empty() || sections_.back().marks.front().input != mark.input;
    if (other_file) clock_ = load_ = nullptr;
    const ClockStep step = clock_ != nullptr && has_clock(mark) ? clock_step(*clock_, mark) : ClockStep::onward;
    const bool other_log = other_file || step == ClockStep::other_log || repeats_load(mark);
    if (other_log) ++log_;
    if (!other_file && awaits_clock() && has_clock(mark)) {
      // The boot's own first line follows journalctl's separator.
      if (other_log) sections_.back() = {log_, Restart{.of_kernel = true}, false, sections_.back().marks};
    } else if (other_log || step == ClockStep::reboot || restarts(mark)) {
      begin(mark, other_log, step == ClockStep::reboot);
    }
    extend(mark);
  }

  std::vector<LogSection> sections() && { return std::move(sections_); }

 private:
  [[nodiscard]] bool awaits_clock() const {
    const auto marks = sections_.back().marks;
    return marks.size() == 1 && marks.front().type == MarkType::boot && !has_clock(marks.front());
  }

  /// A bug report's next log may begin with the very load of the driver that the one above it ends with.
  [[nodiscard]] bool repeats_load(const KernelMark& mark) const {
    if (mark.type != MarkType::driver_load || !mark.date || load_ == nullptr || !load_->date) return false;
    const bool after_new_fault = clock_->type == MarkType::xid && clock_->date < mark.date;
    return *mark.date <= *load_->date + kClockDrift && !after_new_fault;
  }

  /// The first load of the driver belongs to its boot.
  [[nodiscard]] bool restarts(const KernelMark& mark) const {
    return mark.type == MarkType::boot ||
           (mark.type == MarkType::driver_load && (driver_seen_ || !sections_.back().restart));
  }

  void begin(const KernelMark& mark, bool other_log, bool uptime_fell) {
    LogSection section{.log = log_, .marks = {&mark, std::size_t{0}}};
    if (uptime_fell || mark.type == MarkType::boot || mark.type == MarkType::driver_load) {
      Restart restart{.of_kernel = uptime_fell || mark.type == MarkType::boot};
      if (!other_log && clock_ != nullptr) restart.earliest = clock_->date.value_or(-kForever);
      if (mark.date) {
        const double booted = *mark.date - (restart.of_kernel ? mark.uptime.value_or(0) : 0);
        restart.earliest = restart.latest = std::max(restart.earliest, booted);
      }
      section.dated = restart.earliest > -kForever;
      section.restart = restart;
    }
    sections_.push_back(section);
    load_ = nullptr;
    driver_seen_ = false;
  }

  void extend(const KernelMark& mark) {
    LogSection& section = sections_.back();
    section.marks = {section.marks.data(), section.marks.size() + 1};
    driver_seen_ = driver_seen_ || mark.type == MarkType::driver_load || mark.type == MarkType::xid;
    if (has_clock(mark)) clock_ = &mark;
    if (mark.type == MarkType::driver_load) load_ = &mark;
    if (!mark.date) return;
    section.dated = true;
    if (!section.restart) return;
    Restart& restart = *section.restart;
    restart.latest = std::max(restart.earliest, std::min(restart.latest, *mark.date));
    if (mark.type == MarkType::boot) restart.earliest = restart.latest;
  }

  std::vector<LogSection> sections_;
  const KernelMark* clock_ = nullptr;  ///< The last mark of this file that had one.
  const KernelMark* load_ = nullptr;   ///< The load of the driver in this section.
  int log_ = 0;
  bool driver_seen_ = false;
};

}  // namespace

std::vector<LogSection> sections_of(std::span<const KernelMark> marks) {
  SectionCutter cutter;
  for (const KernelMark& mark : marks) cutter.take(mark);
  return std::move(cutter).sections();
}

}  // namespace gpuwhy
