#include "probe/node/survey.h"

#include <fmt/core.h>

#include "host/system.h"

namespace gpuwhy {
namespace {

constexpr std::size_t kMostDevices = 64;  // Of each kind.

/// False where the bus cannot be listed.
bool add_bus(const HostRoot& root, Records& records) {
  constexpr std::size_t kHeader = 12;  // Up to the class, which even a virtual function answers with.
  const auto addresses = root.list("/sys/bus/pci/devices");
  for (const auto& address : addresses) {
    const std::string folder = "/sys/bus/pci/devices/" + address;
    if (!address.ends_with(".0") || root.line(folder + "/vendor") != "0x10de" || root.exists(folder + "/physfn"))
      continue;
    const std::string type = root.line(folder + "/class");
    const bool is_gpu = type.starts_with("0x0300") || type.starts_with("0x0302");
    if (!is_gpu && !type.starts_with("0x0680")) continue;
    const std::string driver = root.link(folder + "/driver");
    Record record = Record{is_gpu ? "bus_gpu" : "bus_switch"}.set("pci", normal_pci(address));
    record.set("driver", driver.empty() ? "none" : driver.substr(driver.rfind('/') + 1));
    // Reading the registers would wake a GPU that sleeps.
    const bool asleep = root.line(folder + "/power/runtime_status") == "suspended";
    if (const auto header = asleep ? "" : root.read(folder + "/config", kHeader); header.size() == kHeader)
      record.set("answers", header == std::string(kHeader, '\xff') ? 0 : 1);
    records.push_back(std::move(record));
  }
  return !addresses.empty();
}

template <class Visit>
void for_each_port(const HostRoot& root, Visit visit) {
  auto adapters = root.list("/sys/class/infiniband");
  adapters.resize(std::min(adapters.size(), kMostDevices));
  for (const auto& adapter : adapters) {
    const std::string folder = "/sys/class/infiniband/" + adapter;
    for (const auto& port : root.list(folder + "/ports"))
      visit(port == "1" ? adapter : fmt::format("{}/{}", adapter, port), folder,
            fmt::format("{}/ports/{}/", folder, port));
  }
}

void add_ports(const HostRoot& root, Records& records) {
  for_each_port(root, [&](const std::string& name, const std::string& adapter, const std::string& port) {
    constexpr double kNoLid = 0xffff;
    const std::string state = root.line(port + "state");
    const double lid = leading_number(root.line(port + "lid")).value_or(0);
    if (state.empty()) return;
    Record record =
        Record{"port"}.set("device", name).set("state", state).set("rate", leading_number(root.line(port + "rate")));
    record.set("model", root.line(adapter + "/hca_type")).set("active", contains(state, "ACTIVE") ? 1 : 0);
    record.set("link_up", contains(state, "DOWN") ? 0 : 1).set("has_lid", lid > 0 && lid < kNoLid ? 1 : 0);
    records.push_back(record.set("infiniband", root.line(port + "link_layer") == "InfiniBand" ? 1 : 0));
  });
}

}  // namespace

Records survey(const HostRoot& root) {
  Record services = services_of(root);
  Records records;
  services.set("bus_read", add_bus(root, records) ? 1 : 0);
  records.push_back(std::move(services));
  add_ports(root, records);
  for (const char* path : {"/", "/tmp", "/var", "/dev/shm"}) {
    const auto space = root.space(path);
    const auto same = [&](const Record& disk) {
      return disk.kind == "disk" && disk.number("total") == space->total && path != std::string_view("/dev/shm");
    };
    if (space && std::ranges::none_of(records, same))
      records.push_back(Record{"disk"}.set("path", path).set("free", space->free).set("total", space->total));
  }
  const double now = epoch_seconds();
  for (Record& record : records) record = Record{record.kind}.set("time", now).update(record);
  return records;
}

Records host_load(const HostRoot& root, double now) {
  constexpr double kTicks = 100;  // A second of them, in /proc on every architecture that has these GPUs.
  Records records;
  const auto add = [&](std::string_view device) -> Record& {
    return records.emplace_back(Record{"load"}.set("time", now).set("device", device));
  };
  const std::string stat = root.read("/proc/stat");
  const auto cpus = std::ranges::count_if(split(stat, "\n"), [](auto line) { return line.starts_with("cpu"); }) - 1;
  if (const auto ticks = words(value_after(stat, "cpu ")); ticks.size() > 4 && cpus > 0) {
    const auto seconds = [&](std::size_t i) {
      return leading_number(ticks[i]).value_or(0) / kTicks / static_cast<double>(cpus);
    };
    add("").set(Field::host_cpu_idle_seconds, seconds(3)).set(Field::host_cpu_wait_seconds, seconds(4));
  }
  const std::string disks = root.read("/proc/diskstats");
  for (const auto line : split(disks, "\n")) {
    const auto cells = words(line);
    if (cells.size() < 7 || records.size() > kMostDevices || cells[2].starts_with("loop") ||
        !root.exists(fmt::format("/sys/block/{}/device", cells[2])))
      continue;
    add(cells[2])
        .set(Field::host_disk_reads, cells[3])
        .set(Field::host_disk_read_seconds, leading_number(cells[6]).value_or(0) / 1000);
  }
  for (const auto& adapter : root.list("/sys/class/net")) {
    const std::string folder = "/sys/class/net/" + adapter;
    if (records.size() > 2 * kMostDevices || !root.exists(folder + "/device")) continue;
    Record& record = add(adapter).set(Field::host_net_sent_bytes, root.line(folder + "/statistics/tx_bytes"));
    if (const auto megabits = to_int(root.line(folder + "/speed")); megabits > 0)
      record.set(Field::host_net_speed, *megabits * 125e3);
  }
  for_each_port(root, [&](const std::string& name, const std::string& /*adapter*/, const std::string& port) {
    if (const auto units = leading_number(root.line(port + "counters/port_xmit_data")))
      add(name).set(Field::host_rdma_sent_bytes, *units * 4);
  });
  return records;
}

Record look_record(const HostRoot& root, double now, std::optional<double> uptime) {
  const HostRoot own;
  const Cgroup cgroup = cgroup_in(own.read("/proc/self/cgroup"));
  const bool contained = !cgroup.container.empty() || own.exists("/.dockerenv") || own.exists("/run/.containerenv") ||
                         !environment("KUBERNETES_SERVICE_HOST").empty();
  // A container that is given the host's root is there to see the whole node.
  const bool confined = root.folder.empty() && (cgroup.of_slurm || contained);
  return Record{"look"}.set("time", now).set("uptime", uptime).set("confined", confined ? 1 : 0);
}

}  // namespace gpuwhy
