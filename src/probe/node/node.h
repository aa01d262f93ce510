#pragma once

#include "catalog/prefixes.h"
#include "host/nvml/link.h"
#include "host/system.h"

namespace gpuwhy {

/// The node that gpuwhy runs on.
struct Node {
  HostRoot root;
  std::string name;        ///< Short.
  std::string kernel_log;  ///< A file in place of the kernel's own ring.
  std::string state;       ///< The folder of the history.
  nvml::Settings nvml;
  std::int16_t zone = 0;
  Prefixes
      prefixes;  ///< For `kernel_log`. Only the built-in ones, so that no rule can pass a job's text as the kernel's.

  /// While this file exists, the agent lets go of the GPUs, so that one can be reset.
  [[nodiscard]] std::string release_file() const { return state + "/release"; }
  [[nodiscard]] std::string boot() const { return root.line("/proc/sys/kernel/random/boot_id"); }
  /// Nothing where the root has no /proc.
  [[nodiscard]] std::optional<double> uptime() const { return leading_number(root.line("/proc/uptime")); }
};

/// Says that a source could not be read. Its name is that of a gap_ check in the catalogue.
inline Record gap_record(std::string_view source, std::string_view why) {
  return Record{"gap"}.set("source", source).set("why", why).set("sudo", user_id() == 0 ? "" : "sudo");
}

}  // namespace gpuwhy
