#pragma once

#include "diagnose/verdict/touch.h"

namespace gpuwhy {

/// Whether the order of the two leads alone makes a row hold.
bool is_strict(Order order);
/// Whether a row of the causality table holds between two leads that have its causes.
Touch edge_holds(const Scene& scene, const Edge& edge, const Lead& cause, const Lead& effect);
/// Whether the effect of a fault could have spread to where the other lead is. Within one GPU it always can. An
/// application's fault on another GPU follows only where one job had both; it is `maybe` where nothing says so.
Touch spreads_to(const Scene& scene, const Lead& cause, const Lead& effect);

}  // namespace gpuwhy
