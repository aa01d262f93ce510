#pragma once

#include <map>

#include "catalog/catalog.h"
#include "diagnose/join/log_sections.h"

namespace gpuwhy {

/// Where something stands among its node's boots. It counts only the restarts that the input shows to be later.
struct BootPlace {
  int restarts_after = 0;              ///< Boots, and loads of the driver within a boot. 0 is the latest boot.
  bool reboot_after = false;           ///< One of them is known to be of the whole node.
  std::optional<double> next_restart;  ///< The latest date that the first of them can have.
};

/// The boots of one node in order, from logs that may overlap and come in any order.
class NodeBoots {
 public:
  /// The marks are in the order of their files and lines.
  explicit NodeBoots(std::span<const KernelMark> marks);

  /// A line of 0 stands for something that has no place in a kernel log, such as a snapshot.
  [[nodiscard]] BootPlace place(std::uint32_t input, std::int64_t line, std::optional<double> date) const;
  /// Whether a boot or a load of the driver lies in the few minutes before this line.
  [[nodiscard]] bool just_started(std::uint32_t input, std::int64_t line, const When& when) const;

 private:
  /// What a section's place in its own log says.
  struct Bounds {
    std::size_t first_boot = 0;  ///< Boots are numbered by how many restarts precede them.
    std::size_t last_boot = std::numeric_limits<std::size_t>::max();
    std::optional<BootPlace> undated;
    std::optional<double> load_uptime;
  };

  void order_dated(std::span<const LogSection> sections);
  void place_undated(std::span<const LogSection> sections);
  [[nodiscard]] const Bounds* bounds_at(std::uint32_t input, std::int64_t line) const;
  Bounds& bounds_of(const LogSection& section);

  std::vector<Restart> restarts_;
  std::size_t last_reboot_ = 0;  ///< The boot that the last restart of the kernel began.
  std::vector<double> start_dates_;
  std::map<std::pair<std::uint32_t, std::int64_t>, Bounds> bounds_;  ///< By each section's first line.
};

/// The boots of every node. A log that names no node is a node by itself.
class Boots {
 public:
  Boots(const Evidence& evidence, const Catalog& catalog);

  [[nodiscard]] const NodeBoots& of(const std::string& node, std::uint32_t input) const;
  /// Of the event's last line.
  [[nodiscard]] BootPlace place(const Event& event) const;
  [[nodiscard]] bool just_started(const Event& event) const;

 private:
  using Key = std::pair<std::string, std::uint32_t>;
  static Key key_of(const std::string& node, std::uint32_t input) { return {node, node.empty() ? input : 0}; }
  [[nodiscard]] bool is_kernel_line(const Event& event) const;

  const Catalog& catalog_;
  std::map<Key, NodeBoots> by_node_;
  NodeBoots none_{{}};
};

}  // namespace gpuwhy
