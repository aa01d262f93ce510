#pragma once

#include "diagnose/recovery_needs.h"
#include "recover/situation.h"

namespace gpuwhy {

/// The one GPU of these that the user means. Throws std::runtime_error, which lists them, where there is none or more.
Subject choose_gpu(const std::vector<Subject>& gpus, const Subject& asked, const std::string& where);
Subject choose_gpu(const Situation& situation, const Subject& asked);

/// The situation of that GPU's node, as far as files tell.
Situation situation_in(RecoveryNeeds found, const Subject& gpu, const Catalog& catalog);

}  // namespace gpuwhy
