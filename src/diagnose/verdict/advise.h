#pragma once

#include "diagnose/leads/lead.h"

namespace gpuwhy {

/// The lead in the catalogue's words, with the steps that fit its tags. `run` is the one that it hit, if any.
Finding advise(const Scene& scene, Lead lead, const Run* run);
/// A step's command for the scheduler that the input shows; empty where none fits.
std::string command_of(const Scene& scene, const Step& step, const Captures& values);

}  // namespace gpuwhy
