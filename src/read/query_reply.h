#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "host/files.h"
#include "model/evidence.h"

// The JSON of Prometheus's query API, and of VictoriaMetrics' export. It is streamed, as it can be very large.
namespace gpuwhy {

struct RawSample {
  double time = 0;
  std::string value;
};

/// What a reply says beside its series.
struct ReplyStatus {
  std::string error;
  std::vector<std::string> warnings;  ///< With any, series may be missing.
};

/// Whether text that starts so is such a reply.
bool is_query_reply(std::string_view start);

/// Reads one reply, a list of them, or several in a row. Throws ReadError where the JSON is damaged.
ReplyStatus read_query_reply(Stream& text,
                             const std::function<void(const TextPairs&, std::span<const RawSample>)>& take);

}  // namespace gpuwhy
