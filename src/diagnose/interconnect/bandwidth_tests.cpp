// The results of nccl-tests: against each other, and against what the hardware should give.
#include <fmt/core.h>

#include "diagnose/leads/trend.h"

namespace gpuwhy {
namespace {

constexpr double kBehindPeers = 0.7;
constexpr double kOfThePort = 0.35;  // RDMA reaches nine tenths of one port, and TCP seldom a third.
constexpr double kTcp = 5;           // GB/s
constexpr double kPcie = 50;         // GB/s; NVLink gives over 100 on any SXM board.

double bandwidth_of(const Event* test) { return leading_number(test->get(Capture::bandwidth)).value_or(0); }

Lead lead_from(const Scene& scene, const CauseName& cause, const Event& test, const std::string& against) {
  Lead lead = lead_of_snapshot(scene, cause, test);
  lead.confidence = Confidence::medium;
  lead.subject = {};
  for (const auto host : split(test.get(Capture::hosts), ","))
    (lead.subject.node.empty() ? lead.subject : lead.others.emplace_back()).node = host;
  lead.evidence.push_back(proof_of(scene, test.source,
                                   fmt::format("{} GPUs reach a bus bandwidth of {} GB/s, {}.",
                                               test.get(Capture::ranks), test.get(Capture::bandwidth), against)));
  return lead;
}

/// Of like tests on different nodes, the slow ones have the node at fault in common, and no fast one has it.
bool compare(const Scene& scene, const std::vector<const Event*>& tests, Leads& leads) {
  std::vector<double> all;
  std::ranges::transform(tests, std::back_inserter(all), bandwidth_of);
  const double usual = quantile(all, tests.size() == 2 ? 1 : 0.75);
  ByName<int> slow_on;
  std::set<std::string_view> cleared;
  const Event* slowest = nullptr;
  for (const Event* test : tests) {
    const bool slow = bandwidth_of(test) < kBehindPeers * usual;
    for (const auto host : split(test->get(Capture::hosts), ","))
      slow ? void(++slow_on[std::string(host)]) : void(cleared.insert(host));
    if (slow && (slowest == nullptr || bandwidth_of(test) < bandwidth_of(slowest))) slowest = test;
  }
  std::erase_if(slow_on, [&](const auto& entry) { return cleared.contains(entry.first); });
  if (slow_on.empty()) return false;
  const int most = std::ranges::max_element(slow_on, {}, [](const auto& entry) { return entry.second; })->second;
  Lead& lead = leads.emplace_back(lead_from(scene, CauseId::straggler, *slowest,
                                            fmt::format("against {:.1f} in the like tests of other nodes", usual)));
  lead.subject = {};
  lead.others.clear();
  for (const auto& [host, count] : slow_on) {
    if (count == most) (lead.subject.node.empty() ? lead.subject : lead.others.emplace_back()).node = host;
  }
  lead.tags.insert(Tag::slow_test);
  lead.figures["slowdown"] = usual / std::max(bandwidth_of(slowest), 0.1);
  return true;
}

void judge(const Scene& scene, const Event& test, Inquiry& inquiry) {
  const double bandwidth = bandwidth_of(&test);
  const bool has_nvlink = scene.catalog.model_is(test.get(Capture::model), ModelTag::nvlink_board);
  if (!contains(test.get(Capture::hosts), ",")) {
    inquiry.refuted.try_emplace(CauseId::p2p_misconfigured,
                                fmt::format("nccl-tests reach {} GB/s within the node", test.get(Capture::bandwidth)));
    if (!has_nvlink || bandwidth >= kPcie) return;
    Lead& lead = inquiry.leads.emplace_back(
        lead_from(scene, CauseId::p2p_misconfigured, test, "where the NVLinks of this board give over 100"));
    lead.confidence = Confidence::low;
    lead.tags.insert(Tag::slow_test);
    return;
  }
  double port = 0;
  for (const Port& it : scene.evidence.ports) port = std::max(port, it.active ? it.rate / 8 : 0);
  const bool on_rdma = !scene.events(Kind::nccl_on_rdma).empty();
  if (on_rdma || bandwidth >= (port > 0 ? kOfThePort * port : kTcp)) {
    inquiry.refuted.try_emplace(
        CauseId::nccl_socket_fallback,
        on_rdma ? "NCCL says that it uses RDMA"
                : fmt::format("nccl-tests reach {} GB/s between the nodes", test.get(Capture::bandwidth)));
    return;
  }
  Lead& lead = inquiry.leads.emplace_back(
      lead_from(scene, CauseId::nccl_socket_fallback, test,
                port > 0 ? fmt::format("where one RDMA port gives {:.0f}", port) : "which is the speed of TCP"));
  if (port > 0) {
    lead.figures["slowdown"] = port / std::max(bandwidth, 0.1);
  } else {
    hold_back(scene, lead, "Nothing shows that the nodes have RDMA; ibstat would.");
  }
}

}  // namespace

void bandwidth_tests(const Scene& scene, Inquiry& inquiry) {
  std::map<std::tuple<std::string_view, std::string_view, std::string_view, std::size_t>, std::vector<const Event*>>
      alike;
  for (const Event* test : scene.events(Kind::nccl_test))
    alike[{test->get(Capture::test), test->get(Capture::ranks), test->get(Capture::model),
           split(test->get(Capture::hosts), ",").size()}]
        .push_back(test);
  for (const auto& [key, tests] : alike) {
    if (tests.size() > 1 && compare(scene, tests, inquiry.leads)) continue;
    // The last counts: an earlier one may be from before a fix.
    judge(scene, *tests.back(), inquiry);
  }
}

}  // namespace gpuwhy
