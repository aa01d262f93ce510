#include "model/history.h"

#include <fmt/core.h>

#include <cmath>

namespace gpuwhy {

std::string name_for(std::initializer_list<std::string_view> parts, std::size_t digits) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a. std::hash may differ from one build to the next.
  const auto add = [&](char byte) { hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3; };
  for (const auto part : parts) {
    std::ranges::for_each(part, add);
    add('\0');
  }
  return fmt::format("{:016x}", hash ^ (hash << 32)).substr(0, digits);
}

std::string Workload::program() const { return command.empty() ? "" : name_for({user, image, command}, 10); }

std::string Workload::name() const {
  if (!pod.empty()) return "pod " + (space.empty() ? pod : space + '/' + pod);
  if (job.empty()) return user;
  return "job " + job + (user.empty() ? "" : " of " + user);
}

Workload workload_in(const Record& record) {
  return {record.text("job"),  record.text("pod"),   record.text("namespace"),
          record.text("user"), record.text("image"), record.text("command")};
}

Record& set_workload(Record& record, const Workload& workload) {
  record.set("job", workload.job).set("pod", workload.pod).set("namespace", workload.space);
  return record.set("user", workload.user).set("image", workload.image).set("command", workload.command);
}

bool PastEvent::overlaps(const PastEvent& other) const {
  constexpr double kPrinted = 0.01;
  if (subject.node != other.subject.node || subject.pci != other.subject.pci || signature != other.signature ||
      xid != other.xid || capture(captures, Capture::device) != capture(other.captures, Capture::device) ||
      (subject.pid && other.subject.pid && subject.pid != other.subject.pid))
    return false;
  const bool dated = first && last && other.first && other.last;
  if (first_uptime && last_uptime && other.first_uptime && other.last_uptime) {
    // Each boot prints some lines at the same uptimes. One boot's logs may be in different zones.
    const bool same_boot =
        !dated || std::abs((*first - *first_uptime) - (*other.first - *other.first_uptime)) < 15 * kHour;
    return same_boot && *first_uptime <= *other.last_uptime + kPrinted &&
           *other.first_uptime <= *last_uptime + kPrinted;
  }
  return dated ? *first <= *other.last + kClockDrift && *other.first <= *last + kClockDrift : message == other.message;
}

Record record_of(const PastEvent& event) {
  Record record{"event"};
  record.set("time", event.first).set("last", event.last).set("uptime", event.first_uptime);
  record.set("last_uptime", event.last_uptime).set("count", static_cast<double>(event.count));
  record.set("pci", event.subject.pci).set("uuid", event.subject.uuid).set("pid", event.subject.pid);
  set_workload(record.set("process", event.subject.program), event.workload);
  record.set("kind", event.kind).set("signature", event.signature);
  for (const auto& [name, value] : event.captures) record.set("with_" + name.text(), value);
  return record.set("message", event.message);
}

}  // namespace gpuwhy
