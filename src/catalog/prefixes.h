#pragma once

namespace gpuwhy {

class Entry;

/// What loggers and launchers put before a message.
struct Prefixes {
  template <class Archive>
  void serialize(Archive& /*archive*/) {}
};

/// Reads the `prefixes` of one file. A site's come before the built-in ones.
void read_prefixes(Entry& file, Prefixes& prefixes, bool of_site);

}  // namespace gpuwhy
