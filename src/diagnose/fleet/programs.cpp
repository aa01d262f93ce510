// A program that faults on many nodes, and a GPU on which many programs do.
#include <set>

#include "diagnose/fleet/reviewing.h"

namespace gpuwhy {
namespace {

constexpr double kAsManyByChance = 0.05;  // That any GPU of the fleet has as many.

struct Program {
  Workload workload;
  std::set<std::string> nodes;
  std::set<std::string> gpus;
  double last = 0;
};

struct Victims {
  std::set<std::string> users;
  double last = 0;
};

}  // namespace

void programs_and_gpus(Reviewing& it) {
  ByName<Program> programs;
  for (const auto& faults : it.facts.faults) {
    if (!faults.has_xid || faults.workload.command.empty() || !it.is_owned_by(faults.cause, Owner::job)) continue;
    Program& program = programs[faults.workload.program()];
    program.workload = faults.workload;
    program.nodes.insert(faults.gpu.node);
    program.gpus.insert(faults.gpu.uuid.empty() ? faults.gpu.node + faults.gpu.pci : faults.gpu.uuid);
    program.last = std::max(program.last, faults.last);
  }
  ByName<Victims> by_gpu;
  double all = 0;
  for (const auto& [id, program] : programs) {
    if (const auto nodes = static_cast<double>(program.nodes.size());
        nodes >= it.rule("program_faults_widely").at_least) {
      constexpr std::size_t kLongest = 80;
      const Record values = Record()
                                .set(Capture::program, program.workload.command.substr(0, kLongest))
                                .set(Capture::user, program.workload.user)
                                .set(Capture::count, nodes);
      it.note("program_faults_widely", values, nullptr, program.last).program = id;
    }
    if (program.gpus.size() > 1) continue;
    // One user's programs may share a bug, or be run to make a GPU look bad.
    Victims& victims = by_gpu[*program.gpus.begin()];
    if (victims.users.insert(program.workload.user).second) ++all;
    victims.last = std::max(victims.last, program.last);
  }
  const auto gpus = static_cast<double>(it.cards.size());
  for (const auto& [uuid, victims] : by_gpu) {
    const auto users = static_cast<double>(victims.users.size());
    if (users >= it.rule("gpu_faults_for_many").at_least && it.cards.contains(uuid) &&
        gpus * chance_of(users, (all - users) / gpus) < kAsManyByChance)
      it.note("gpu_faults_for_many", Record().set(Capture::count, users), it.cards[uuid], victims.last);
  }
}

}  // namespace gpuwhy
