#include "read/exports/exported_log.h"

#include <fmt/core.h>

#include "host/files.h"
#include "read/limits.h"

namespace gpuwhy {

std::string_view take_line(std::string_view& text) {
  auto line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

ExportedLog::ExportedLog(std::string_view source) : file(source) {
  is_one_line = !contains(source, "\n") && contains(source, "\r");
  if (!is_one_line) return;
  with_line_feeds_ = std::make_shared<std::string>(source);
  std::ranges::replace(*with_line_feeds_, '\r', '\n');
  file = *with_line_feeds_;
}

void ExportedLog::count_lines(std::size_t more) {
  // A line is seldom more than a few pieces, unless a notebook holds each redrawing of a progress bar.
  if ((lines += more) > kMostExportedLines || pieces.size() > 4 * kMostExportedLines)
    throw ReadError(fmt::format("is an export of more than {} lines", kMostExportedLines));
}

LogEntry& ExportedLog::start_entry() {
  const auto here = static_cast<std::uint32_t>(text.size());
  return entries.emplace_back(LogEntry{here, here, here});
}

void ExportedLog::append(std::string_view part, FilePlace place) {
  count_lines(static_cast<std::size_t>(std::ranges::count(part, '\n')));
  while (!part.empty()) {
    const auto feed = place.spelling == FilePlace::Spelling::lines ? part.find('\n') : std::string_view::npos;
    const auto piece = feed == std::string_view::npos ? part : part.substr(0, feed + 1);
    pieces.push_back({static_cast<std::uint32_t>(text.size()), place});
    text += piece;
    part.remove_prefix(piece.size());
    if (!part.empty()) place.offset = static_cast<std::uint32_t>(file.find('\n', place.offset) + 1);
  }
  entries.back().own_end = entries.back().end = static_cast<std::uint32_t>(text.size());
}

void ExportedLog::end_line() {
  LogEntry& entry = entries.back();
  if (entry.end > entry.begin && text.ends_with('\n')) return;
  count_lines(1);
  text += '\n';
  entry.own_end = entry.end = static_cast<std::uint32_t>(text.size());
}

void ExportedLog::add_plain(std::string_view plain_lines) {
  if (plain_lines.empty()) return;
  if (entries.empty()) start_entry();
  const std::uint32_t own_end = entries.back().own_end;
  append(plain_lines, place_of(plain_lines));
  end_line();
  entries.back().own_end = own_end;
  plain_bytes += plain_lines.size();
}

std::uint32_t ExportedLog::writer_of(const LogWriter& writer) {
  if (writer == writers.front()) return 0;
  if (const auto found = writer_indexes_.find(writer); found != writer_indexes_.end()) return found->second;
  if (writers.size() > kMostWriters) {
    note(fmt::format("holds more than {} hosts, pods and streams; the rest were read as one", kMostWriters));
    return 0;
  }
  writers.push_back(writer);
  return writer_indexes_[writer] = static_cast<std::uint32_t>(writers.size() - 1);
}

FilePlace ExportedLog::place_of(std::string_view part_of_file) const {
  return {static_cast<std::uint32_t>(part_of_file.data() - file.data())};
}

std::string_view ExportedLog::text_of(const LogEntry& entry) const {
  return std::string_view(text).substr(entry.begin, entry.end - entry.begin);
}

void ExportedLog::note(std::string what, bool loses_evidence) {
  if (what.empty() || incomplete || (!problem.empty() && !loses_evidence)) return;
  problem = std::move(what);
  incomplete = loses_evidence;
}

}  // namespace gpuwhy
