#pragma once

#include "diagnose/join/scene.h"

namespace gpuwhy {

/// Makes a Scene of its evidence, by the steps below, in their order.
void join(Scene& scene, const Stamp& now);

/// Gives every stamp a year, and puts it on the site's local clock. Drops the events outside the question's time.
void resolve_clocks(Scene& scene, const Stamp& now);
/// Names the node of what names none, from its file's path, its pod or its GPU's UUID.
void name_nodes(Scene& scene);
/// Completes each GPU's names from the others that were seen with them.
void identify_gpus(Evidence& evidence);
/// An Xid that two logs both hold counts once.
void drop_duplicate_xids(Evidence& evidence);
/// Puts the series of each GPU and host together. The points move out of the evidence.
void gather_devices(Scene& scene);
/// Sorts the logs and records of jobs into runs.
void gather_runs(Scene& scene);
/// Gives the runs their GPUs, and makes a run of each job that only the series show.
void seat_runs(Scene& scene);
/// Chooses the run in question.
void choose_focus(Scene& scene);
/// Learns where each rank of a run ran, and completes its events from that.
void place_ranks(Run& run, std::span<const Placement* const> placements, std::span<Event* const> events);
/// Moves a kernel log by whole zones where that alone makes its Xid meet the failure of the same process or GPU.
void align_zones(Scene& scene);
/// How a run that is otherwise complete goes through its steps and checkpoints.
Pace pace_of(const Question& question, const Run& run);

}  // namespace gpuwhy
