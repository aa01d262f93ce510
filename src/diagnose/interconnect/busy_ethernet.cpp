// A job whose traffic fills the Ethernet while the RDMA fabric carries nothing.
#include <fmt/core.h>

#include "diagnose/leads/host_load.h"
#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

constexpr double kWaitsInKernels = 50;  // Per cent. A rank that waits in NCCL counts as busy.
constexpr double kFull = 0.5;           // Of the link's speed: TCP streams seldom fill all of it.
constexpr double kHeavy = 0.5e9;        // Bytes a second, where the GPUs are seen to do little.
constexpr double kIdleFabric = 0.01;    // Of what the Ethernet carries.

/// What dense training reaches.
double usual_activity(const FieldName& field) { return field == Field::sm_active ? 0.7 : 0.4; }

std::string bits(double bytes) {
  return bytes >= 1.25e7 ? fmt::format("{:.1f} Gb/s", bytes * 8e-9) : fmt::format("{:.2f} Mb/s", bytes * 8e-6);
}

void judge(const Scene& scene, std::size_t index, Inquiry& inquiry) {
  const Run& run = scene.runs[index];
  const bool spans_nodes = run.nodes.size() > 1;
  if (!spans_nodes && run.basis >= Run::Basis::log) return;
  std::optional<Lead> found;
  for (const auto& [node, seats] : seats_by_node(run, Field::utilisation)) {
    const Seat& seat = *seats.front();
    const Samples load = part_of(seat[Field::utilisation], 0.5, 1);
    if (mean(load) < kWaitsInKernels) continue;
    const auto field = work_field(*seat.gpu);
    const double activity = field == Field::power ? 0 : median(part_of(seat[field], 0.5, 1));
    const bool does_little = activity > 0 && activity < usual_activity(field) * 0.6;
    const bool does_much = activity >= usual_activity(field) * 0.75;
    if (!spans_nodes && !does_little) continue;
    const auto host = scene.telemetry.hosts.find(node);
    const Curves* curves = host != scene.telemetry.hosts.end() ? &host->second : nullptr;
    if (does_much)
      inquiry.refuted.try_emplace(CauseId::nccl_socket_fallback,
                                  "the GPUs do not wait: " + reading_of(field, activity));
    if ((does_much && curves == nullptr) ||
        !inquiry.has_or_needs(scene.catalog.check(CheckId::host_network), curves, node))
      continue;

    const Load fabric = rdma_sent(*curves, load.front().time, seat.to);
    const Load ethernet = ethernet_sent(*curves, load.front().time, seat.to);
    const double speed = ethernet ? level_beside(*curves, Field::host_net_speed, *ethernet.curve) : 0;
    const bool full = speed > 0 && ethernet.level() >= kFull * speed;
    if (!fabric || fabric.level() > kIdleFabric * ethernet.level() ||
        !(full || (does_little && ethernet.level() >= kHeavy))) {
      inquiry.refuted[CauseId::nccl_socket_fallback] =
          fmt::format("{} sends {} over Ethernet, and {}", node, bits(ethernet.level()),
                      fabric ? bits(fabric.level()) + " over RDMA" : "shows no RDMA port");
      continue;
    }
    if (found) {
      found->others.push_back({.node = node});
      continue;
    }
    Lead& lead = found.emplace(lead_in(scene, CauseId::nccl_socket_fallback, index, seat.from, seat.to));
    lead.subject.node = node;
    lead.confidence = full && does_little && spans_nodes ? Confidence::high : Confidence::medium;
    lead.evidence = {
        proof_of(scene, *ethernet.curve, ethernet.points,
                 fmt::format("{} of {} sends {}{}.", ethernet.curve->series->device, node, bits(ethernet.level()),
                             speed > 0 ? fmt::format(", {:.0f}% of its speed", 100 * ethernet.level() / speed) : "")),
        proof_of(scene, *fabric.curve, fabric.points, fmt::format("Its RDMA ports send {}.", bits(fabric.level())))};
    if (does_little) {
      lead.evidence.push_back(
          proof_of(scene, seat, field,
                   fmt::format("The GPUs look {:.0f}% busy, but wait: {}, where dense training reaches {}.", mean(load),
                               reading_of(field, activity), usual_activity(field))));
      slow_down(lead, usual_activity(field) / activity, seat.from, seat.to);
    }
    if (does_much) hold_back(scene, lead, "The GPUs are kept at work all the same.");
  }
  if (found) inquiry.leads.push_back(std::move(*found));
}

}  // namespace

void busy_ethernet(const Scene& scene, Inquiry& inquiry) {
  for (std::size_t index = 0; index < scene.runs.size(); ++index) judge(scene, index, inquiry);
}

}  // namespace gpuwhy
