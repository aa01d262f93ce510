#include "diagnose/troubles.h"

#include "diagnose/hypotheses.h"
#include "diagnose/join/join.h"
#include "diagnose/join/paths.h"
#include "diagnose/leads/snapshots.h"
#include "diagnose/verdict/advise.h"
#include "diagnose/verdict/causality.h"
#include "diagnose/verdict/incidents.h"
#include "diagnose/verdict/inventory.h"
#include "diagnose/verdict/separate.h"

namespace gpuwhy {
namespace {

bool is_over(const Lead& lead) { return lead.tags.contains(Tag::rebooted) || lead.tags.contains(Tag::recovered); }

bool was_reset_since(const Scene& scene, const Lead& lead) {
  const auto last = last_known(lead);
  return last && std::ranges::any_of(scene.events(Kind::gpu_reset), [&](const Event* reset) {
           return may_share_gpu(reset->subject, lead.subject) && reset->when.exact() > last;
         });
}

/// After the fault, CUDA was refused on that node, or the GPU was unreadable or spun with no process.
std::optional<Proof> why_takes_no_work(const Scene& scene, const Leads& leads, const Lead& fault) {
  for (const Lead& lead : leads) {
    if (lead.tags.contains(Tag::no_work) && !is_over(lead) && may_share_gpu(lead.subject, fault.subject) &&
        !clearly_before(lead.last, fault.first) && !lead.evidence.empty())
      return lead.evidence.front();
  }
  for (const GpuState& state : scene.evidence.gpus) {
    const bool earlier = state.when.latest && state.when.latest->seconds < fault.first.earliest;
    if (lists_no_process(state) && is_busy(state) && !earlier && may_share_gpu(state.subject, fault.subject))
      return proof_of(scene, state.source, "The GPU is busy, and lists no process.");
  }
  return std::nullopt;
}

/// The flag was seen soon after a reset, and no newer error explains it.
bool outlasted_reset(const Scene& scene, const Lead& flag) {
  return std::ranges::any_of(scene.events(Kind::gpu_reset), [&](const Event* reset) {
    const auto time = reset->when.exact();
    const bool before =
        time && flag.seen ? *time < *flag.seen && *flag.seen - *time < kHour
                          : reset->source.input == flag.first.input && reset->source.line < flag.evidence.front().line;
    const auto is_newer = [&](const Event* xid) {
      return may_share_gpu(xid->subject, flag.subject) && time && xid->last.exact() > time;
    };
    return before && may_share_gpu(reset->subject, flag.subject) &&
           std::ranges::none_of(scene.events(Kind::xid), is_newer);
  });
}

/// What the recovery table asks of a lead that only the other leads can tell.
void add_tags(const Scene& scene, const Leads& leads, Lead& lead) {
  if (auto proof = lead.tags.contains(Tag::channel_stopped) ? why_takes_no_work(scene, leads, lead) : std::nullopt) {
    lead.tags.insert(Tag::takes_no_work);
    lead.severity = Severity::ticket;
    lead.evidence.push_back(std::move(*proof));
  }
  if (lead.tags.contains(Tag::pending_flag) && outlasted_reset(scene, lead)) lead.tags.insert(Tag::outlasted_reset);
  const auto fell_off_before = [&](const Lead& other) {
    return other.cause == CauseId::gpu_off_bus && other.tags.contains(Tag::rebooted) &&
           is_same_gpu(other.subject, lead.subject) && clearly_before(other.last, lead.first);
  };
  if (lead.cause == CauseId::gpu_init_failed && std::ranges::any_of(leads, fell_off_before))
    lead.tags.insert(Tag::did_not_return);
}

bool fits(const RecoveryRow& row, const Lead& lead) {
  const bool matters = lead.severity > Severity::info && lead.strength >= row.at_least;
  return (row.causes.empty() || has(row.causes, lead.cause)) && fits_tags(row.when, row.unless, lead.tags) &&
         (row.remedy == Remedy::none || matters) && (lead.subject.names_gpu() || row.whole_node);
}

std::optional<Trouble> trouble_of(const Scene& scene, Lead lead, const Lead& root) {
  if (root.cause != lead.cause) lead.tags.insert(follows_tag(root.cause));
  if (!may_share_gpu(root.subject, lead.subject)) lead.tags.insert(Tag::echoed);
  if (!lead.subject.names_gpu() && !lead.run && root.subject.names_gpu()) {
    if (scene.catalog.cause(lead.cause).node_wide || lead.cause == root.cause) lead.tags.insert(Tag::echoed);
    if (lead.cause == root.cause) lead.subject.fill_from(root.subject);
  }
  const auto& rows = scene.catalog.recovery.rows;
  const auto row = std::ranges::find_if(rows, [&](const RecoveryRow& known) { return fits(known, lead); });
  if (row == rows.end()) return std::nullopt;
  const bool over = is_over(lead) || (row->remedy <= Remedy::reset && was_reset_since(scene, lead));
  const bool certain =
      lead.strength != Role::symptom && (lead.confidence == Confidence::high || lead.cause == CauseId::inconclusive);
  const bool by_hand =
      row->by_hand || !(certain || lead.tags.contains(Tag::many_users) || lead.tags.contains(Tag::counted_ecc));
  const auto run = lead.run ? lead.run : lead.hits;
  return Trouble{advise(scene, std::move(lead), run ? &scene.runs[*run] : nullptr),
                 root.cause,
                 over ? Remedy::none : row->remedy,
                 over ? "The GPU was reset, restarted or seen well after this." : row->why,
                 by_hand,
                 over};
}

/// nvidia-smi -q prints no index, and lists the GPUs in its order.
void number_by_listing(const Scene& scene, std::vector<Gpu>& gpus) {
  std::map<std::uint32_t, std::set<std::string>> listings;
  for (const GpuState& state : scene.evidence.gpus) {
    const auto& formats = scene.evidence.inputs[state.source.input].formats;
    if (has(formats, "nvidia_smi_q") || has(formats, "nvidia_smi_xml"))
      listings[state.source.input].insert(state.subject.pci);
  }
  for (const GpuState& state : scene.evidence.gpus) {
    const auto listing = listings.find(state.source.input);
    const auto is_there = [&](const Gpu& gpu) { return may_share_node(gpu.subject, state.subject); };
    // One that is known, and missing from it, would shift the others.
    if (listing == listings.end() || std::ranges::count_if(gpus, is_there) != std::ssize(listing->second)) continue;
    for (Gpu& gpu : gpus) {
      if (!gpu.subject.gpu && is_same_gpu(gpu.subject, state.subject))
        gpu.subject.gpu =
            static_cast<int>(std::distance(listing->second.begin(), listing->second.find(state.subject.pci)));
    }
  }
}

}  // namespace

Ailments find_troubles(Evidence evidence, const Catalog& catalog, const Question& asked, const Stamp& now) {
  const Question question{.node = asked.node, .zone = asked.zone, .wants_timeline = false};
  Names alike = name_by_paths(evidence, asked.node);
  Scene scene(std::move(evidence), catalog, question);
  join(scene, now);
  Leads leads = test_hypotheses(scene).leads;
  settle(scene, leads);
  const Causality causality(scene, leads);
  Ailments found{.scheduler = scene.slurm ? "slurm" : (scene.kubernetes ? "kubernetes" : ""),
                 .has_kernel_log = scene.has_format("kernel_log")};
  // The join may have named them by other evidence.
  std::erase_if(alike, [&](const std::string& file) {
    return !std::ranges::find(scene.evidence.inputs, file, &Input::file)->hosts.empty();
  });
  if (alike.size() > 1) found.alike = std::move(alike);
  for (std::size_t i = 0; i < leads.size(); ++i) {
    Lead lead = leads[i];
    add_tags(scene, leads, lead);
    if (auto trouble = trouble_of(scene, std::move(lead), leads[causality.root_of(i)]))
      found.troubles.push_back(std::move(*trouble));
  }
  found.gpus = gpus_of(scene);
  const auto list = [&](const Subject& seen) {
    const auto same = [&](const Gpu& gpu) { return is_same_gpu(gpu.subject, seen); };
    if (seen.names_gpu() && std::ranges::none_of(found.gpus, same))
      found.gpus.push_back({{.node = seen.node, .pci = seen.pci, .uuid = seen.uuid, .gpu = seen.gpu}});
  };
  for (const Trouble& trouble : found.troubles) list(trouble.finding.subject);
  for (const Kind kind : {Kind::gpu_reset, Kind::gpu_identity, Kind::seen_remembered_gpu}) {
    for (const Event* event : scene.events(kind)) list(event->subject);
  }
  const auto is_asked = [&](const Gpu& gpu) { return is_same_gpu(gpu.subject, gpu_named(asked.gpu, asked.node)); };
  found.numbered = to_int(asked.gpu) && std::ranges::none_of(found.gpus, is_asked);
  if (found.numbered) number_by_listing(scene, found.gpus);
  for (const Input& input : scene.evidence.inputs) {
    if (input.formats.empty() || input.incomplete) found.unread.push_back(input.file + ": " + input.problem);
  }
  return found;
}

bool concerns(const Trouble& trouble, const Subject& gpu) {
  const Subject& place = trouble.finding.subject;
  return place.names_gpu() ? is_same_gpu(place, gpu) : may_share_node(place, gpu);
}

Trouble gravest(const std::vector<Trouble>& troubles, const Subject& gpu, bool automatic) {
  const auto weight = [](const Trouble& it) {
    const Finding& finding = it.finding;
    return std::tuple(it.remedy, !it.over, finding.cause != CauseId::inconclusive, finding.cause == it.root,
                      finding.severity, finding.confidence, finding.latest);
  };
  const Trouble* worst = nullptr;
  for (const Trouble& trouble : troubles) {
    if (concerns(trouble, gpu) && !(automatic && trouble.by_hand) &&
        (worst == nullptr || weight(trouble) > weight(*worst)))
      worst = &trouble;
  }
  return worst != nullptr ? *worst : Trouble{};
}

}  // namespace gpuwhy
