#pragma once

#include <string>
#include <vector>

#include "read/date_column.h"
#include "read/recorder.h"

namespace gpuwhy {

/// Samples whose times a spreadsheet rewrote. They wait here until their whole column is known.
class HeldRows {
 public:
  struct Row {
    std::int64_t line = 0;
    std::string text;
    std::string gpu;             ///< Whatever tells the row's GPU from the others, or nothing.
    std::optional<double> time;  ///< On the printed clock, or from the first row where `dated` is false.
    bool dated = true;
  };

  /// Whether a time is not as nvidia-smi prints it, with the year first and with seconds.
  static bool was_rewritten(std::string_view time);

  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  void add(Row row, std::string_view time);
  /// The rows, oldest first. A GPU's samples that share a minute are spread over it.
  std::vector<Row> release(Recorder& recorder);

 private:
  std::vector<Row> rows_;
  DateColumn times_;
};

}  // namespace gpuwhy
