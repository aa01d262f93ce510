#pragma once

#include "diagnose/join/episode.h"

namespace gpuwhy {

/// Fills `outlived`, judging each error by what follows it in its episode.
void find_outlived(const Catalog& catalog, Episode& episode);
/// Whether the program went on working after it was told to stop.
bool ignored_stop(const Event& stop);

}  // namespace gpuwhy
