#include "diagnose/join/join.h"

namespace gpuwhy {

void join(Scene& scene, const Stamp& now) {
  resolve_clocks(scene, now);
  name_nodes(scene);
  identify_gpus(scene.evidence);
  drop_duplicate_xids(scene.evidence);
  gather_devices(scene);
  gather_runs(scene);
  seat_runs(scene);
  choose_focus(scene);
  align_zones(scene);
  const auto labelled = [&](bool of_pods) {
    return std::ranges::any_of(
        scene.runs, [&](const Run& run) { return run.basis == Run::Basis::labels && run.of_pods == of_pods; });
  };
  const Run* run = scene.focused();
  scene.slurm = scene.has_format("slurm") || scene.has_format("slurm_queue") || labelled(false) ||
                (run != nullptr && !run->job.empty() && !run->of_pods);
  scene.kubernetes = scene.has_format("kubernetes") || labelled(true);
}

}  // namespace gpuwhy
