#pragma once

#include "read/format.h"
#include "read/query_reply.h"
#include "read/text_stream.h"

namespace gpuwhy {

/// Reads a file that is one document, and is not made of lines: a query's reply or a pickle. False for any other file,
/// of which nothing is then consumed.
bool read_document(TextStream& text, const Desk& desk);

/// Records the series of a query's reply. Those with no name of their own are taken as `name`.
ReplyStatus read_series(Stream& text, const Desk& desk, std::string_view name = "");

}  // namespace gpuwhy
