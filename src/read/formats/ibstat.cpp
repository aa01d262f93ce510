// The ports of RDMA adapters, as ibstat, ibstatus, ibv_devinfo and ibdev2netdev print them.
#include "read/format.h"

namespace gpuwhy {
namespace {

class Ibstat final : public Format {
 public:
  using Format::Format;

  Block read(const Line& line) override {
    static const Pattern device(R"(^(?:CA|Infiniband device) '([^']+)'|^hca_id:\s+(\S+))");
    static const Pattern netdev(R"(^(\w+) +port +\d+ +==> +\S+ +\((Up|Down)\))");
    const auto parts = split(line.message, ":");
    const auto key = plain_name(parts.front());
    if (const auto named = device.groups(line.message); !named.empty()) {
      cut_off();
      device_ = named[1].empty() ? named[2] : named[1];
      model_.clear();
    } else if (const auto mapped = netdev.groups(line.message); !mapped.empty()) {
      cut_off();
      port_ = Port{recorder.observe(line, About::node), std::string(mapped[1]), "", mapped[2] == "Up"};
    } else if (line.command || line.system || (parts.size() < 2 && !line.message.empty())) {
      cut_off();
      return Block::closed;
    } else if (key == "catype") {
      model_ = parts.back();
    } else if (key == "state" && !device_.empty()) {
      start_port(line, lower(parts.back()));
    } else {
      read_value(key, lower(parts.back()));
    }
    return Block::open;
  }

  void cut_off() override {
    has_lid_ = false;
    if (!port_) return;
    recorder.saw("ibstat");
    if (port_->active) recorder.record(*port_, SignatureId::ib_port_active);
    if (disabled_ && port_->infiniband && !port_->has_lid) {
      recorder.record(*port_, SignatureId::ib_port_disabled, {{Capture::device, port_->device}});
    } else {
      recorder.add(&Evidence::ports, std::move(*port_));
    }
    port_.reset();
  }

 private:
  void start_port(const Line& line, const std::string& state) {
    const bool has_lid = has_lid_ && !port_;  // ibstatus prints the LID above the state.
    cut_off();
    port_ = Port{recorder.observe(line, About::node), device_, model_, contains(state, "active")};
    port_->link_up = !contains(state, "down");
    port_->has_lid = has_lid;
    disabled_ = false;
  }

  void read_value(const std::string& key, const std::string& value) {
    if (key == "baselid" || key == "portlid") {
      constexpr double kNoLid = 0xffff;
      const double lid = leading_number(value).value_or(0);
      (port_ ? port_->has_lid : has_lid_) = lid > 0 && lid < kNoLid;
    } else if (key == "physicalstate" || key == "physstate") {
      disabled_ = contains(value, "disabled");
    } else if (port_ && key == "rate") {
      port_->rate = leading_number(value).value_or(0);
    } else if (port_ && key == "linklayer") {
      port_->infiniband = value == "infiniband" || value == "ib";
    }
  }

  std::string device_;
  std::string model_;
  bool has_lid_ = false;
  bool disabled_ = false;
  std::optional<Port> port_;
};

}  // namespace

FormatEntry ibstat_format() {
  return {make_format<Ibstat>, {"CA '", "Infiniband device '", "hca_id:", "1 ==> ", "1  ==>  "}};
}

}  // namespace gpuwhy
