#pragma once

#include "model/waste.h"

// The wording and the tables that the text and the HTML of the waste report share.
namespace gpuwhy {

struct WasteTable {
  struct Row {
    std::vector<std::string> cells;
    std::string remedy;
    double share = 0;  ///< Of the worst row's hours.
  };
  std::vector<std::string> heads;  ///< The first column and the last are words, and the others figures.
  std::vector<Row> rows;
};

/// "212 of 980 GPU-hours were wasted: $530".
std::string headline_of(const Waste& waste);
/// The time and the utilisation, and the split into measured and estimated.
std::vector<std::string> facts_of(const Waste& waste);
/// By cause, job, user and node. One that would name nobody is left out.
std::vector<WasteTable> tables_of(const Waste& waste);

}  // namespace gpuwhy
