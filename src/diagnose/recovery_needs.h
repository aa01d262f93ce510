#pragma once

#include "catalog/catalog.h"

namespace gpuwhy {

struct Analysis;

/// What each GPU needs. An incident may span several GPUs, and each has a recovery of its own.
struct RecoveryNeeds {
  std::vector<Trouble> troubles;
  std::vector<Gpu> gpus;
  std::string scheduler;  ///< "slurm" or "kubernetes", where the evidence shows one.
  bool has_kernel_log = false;
  bool numbered = false;            ///< The index that was asked for is only the GPU's place in a listing.
  std::vector<std::string> unread;  ///< The files that were not understood.
};

RecoveryNeeds recovery_needs_of(const Analysis& analysis);

/// Whether the trouble is that GPU's, or its whole node's.
bool concerns(const Trouble& trouble, const Subject& gpu);
/// The GPU's trouble with the gravest remedy; one with no cause where it has none.
Trouble gravest(const std::vector<Trouble>& troubles, const Subject& gpu, bool automatic = false);

}  // namespace gpuwhy
