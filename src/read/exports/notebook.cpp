// A Jupyter notebook. Only what its cells printed or raised is a log: their source may name any error.
#include <algorithm>

#include "read/exports/containers.h"
#include "read/exports/json_walk.h"

namespace gpuwhy {
namespace {

class NotebookCells final : public JsonVisitor {
 public:
  NotebookCells(ExportedLog& log, std::size_t start) : log_(log), start_(start) {}

  void open(std::string_view key, bool /*is_array*/) override {
    path_.emplace_back(key);
    if (path_.size() == 2 && key == "cells") has_cells = true;
    if (at_cell()) first_entry_ = log_.entries.size();
    if (in_output(0)) output_ = {};
  }

  void value(std::string_view key, std::string_view text, bool /*is_text*/, std::size_t end) override {
    const FilePlace place{static_cast<std::uint32_t>(start_ + end), FilePlace::Spelling::string};
    if (at_cell() && key == "execution_count") count_ = to_int(text).value_or(count_);
    if (in_output(1)) key = path_.back();
    if (!in_output(0) && !in_output(1)) return;
    if (key == "ename" || key == "evalue") {
      (key == "ename" ? output_.name : output_.value) = text;
      output_.place = {place.offset, FilePlace::Spelling::made_up};
    } else if (key == "text" || key == "traceback") {
      if (!std::exchange(output_.started, true)) log_.start_entry();
      log_.append(text, place);
      if (key == "traceback") log_.end_line();
    }
  }

  void close() override {
    if (in_output(0)) {
      if (!output_.started && !output_.name.empty()) {
        log_.start_entry();
        log_.append(output_.name + ": " + output_.value, output_.place);
      }
      if (output_.started || !output_.name.empty()) log_.end_line();
    } else if (at_cell()) {
      // A cell with no count stays behind the one above it. The position keeps a cell's outputs in order.
      for (std::size_t i = first_entry_; i < log_.entries.size(); ++i)
        log_.entries[i].stamp = Stamp{count_ + static_cast<double>(i) / 1e7};
    }
    path_.pop_back();
  }

  bool has_cells = false;

 private:
  struct Output {
    bool started = false;
    std::string name;
    std::string value;
    FilePlace place;
  };

  [[nodiscard]] bool at_cell() const { return path_.size() == 3 && path_[1] == "cells"; }
  [[nodiscard]] bool in_output(std::size_t deeper) const {
    return path_.size() == 5 + deeper && path_[1] == "cells" && path_[3] == "outputs";
  }

  ExportedLog& log_;
  std::size_t start_;
  std::vector<std::string> path_;
  std::size_t first_entry_ = 0;
  int count_ = 0;
  Output output_;
};

}  // namespace

bool read_notebook(ExportedLog& log, const Routes& /*routes*/) {
  // A prompt or a fence may stand above it.
  constexpr int kMostLinesAbove = 3;
  std::string_view json = log.file;
  for (int i = 0; i < kMostLinesAbove && !json.starts_with('{'); ++i) take_line(json);
  if (!json.starts_with('{')) return false;
  const bool names_format = contains(log.file, R"("nbformat":)");
  if (!names_format && !contains(log.file, R"("cell_type":)")) return false;
  const std::size_t start = log.file.size() - json.size();
  log.add_plain(log.file.substr(0, start));
  NotebookCells cells(log, start);
  const JsonEnd end = walk_json(json, cells);
  // Colab writes the cells last, and they may lie past the start of the file.
  if (!cells.has_cells && (end.valid || !names_format)) return false;
  log.dated = false;
  if (!end.valid) log.note("is a notebook that is cut off or damaged");
  if (log.entries.empty()) log.note("is a notebook that was saved without output", false);
  if (const auto after = json.substr(end.offset);
      end.valid && after.find_first_not_of(" \r\n") != std::string_view::npos) {
    log.start_entry().stamp = Stamp{kForever};
    log.add_plain(after);
  }
  return true;
}

}  // namespace gpuwhy
