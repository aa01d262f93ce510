#include "diagnose/leads/trend.h"

#include <fmt/core.h>

namespace gpuwhy {
namespace {

constexpr std::size_t kCourse = 48;  // Points of a sparkline.

void set_times(Lead& lead, double from, double to) {
  if (!is_dated(from)) return;
  lead.first.earliest = lead.first.latest = from;
  lead.last.earliest = lead.last.latest = to;
}

}  // namespace

bool Inquiry::has_or_needs(const Check& check, const Curves* curves, const std::string& node) {
  const bool has_one = curves != nullptr && std::ranges::any_of(check.fields, [&](const FieldName& field) {
                         return curves->find(field) != nullptr;
                       });
  if (!has_one) needs[check.id].insert(node);
  return has_one;
}

Lead lead_on(const Scene& scene, const CauseName& cause, const Device& gpu, double from, double to) {
  Lead lead = lead_about(scene, cause, gpu.subject);
  set_times(lead, from, to);
  const Tenure* tenure = gpu.tenure_at(to);
  if (tenure == nullptr) tenure = gpu.tenure_at(from);
  if (tenure != nullptr) {
    lead.hits = tenure->run;
    lead.subject.rank = tenure->rank;
  }
  return lead;
}

Lead lead_in(const Scene& scene, const CauseName& cause, std::size_t run, double from, double to) {
  Lead lead = lead_about(scene, cause, {});
  set_times(lead, from, to);
  lead.run = run;
  return lead;
}

void point_at(Lead& lead, const Seat& seat) {
  Subject& subject = lead.subject.names_gpu() ? lead.others.emplace_back() : lead.subject;
  subject = seat.gpu->subject;
  subject.rank = seat.rank;
}

void slow_down(Lead& lead, double factor, double from, double to) {
  if (!(factor > 1)) return;
  lead.figures["slowdown"] = factor;
  const auto run = lead.run ? lead.run : lead.hits;
  if (run) lead.losses.push_back({LossKind::slowdown, *run, nullptr, from, to, 1 - 1 / factor});
}

void hold_back(const Scene& scene, Lead& lead, std::string why) {
  lead.confidence = Confidence::low;
  lead.strength = std::min(lead.strength, Role::symptom);
  if (scene.fits_symptom(lead.cause)) {
    lead.details.push_back(std::move(why));
  } else {
    lead.set_aside(std::move(why));
  }
}

Points course_of(Samples samples) {
  if (samples.size() <= kCourse) return {samples.begin(), samples.end()};
  Points course;
  for (std::size_t i = 0; i < kCourse; ++i) {
    const Samples part = part_of(samples, static_cast<double>(i) / kCourse, static_cast<double>(i + 1) / kCourse);
    if (!part.empty()) course.push_back({part.front().time, mean(part)});
  }
  return course;
}

Proof proof_of(const Scene& scene, const Curve& curve, Samples course, std::string means) {
  Proof proof = proof_of(scene, curve.series->source, std::move(means));
  proof.metric = curve.series->metric;
  proof.course = course_of(course);
  return proof;
}

Proof proof_of(const Scene& scene, const Seat& seat, const FieldName& field, std::string means) {
  return proof_of(scene, *seat.gpu->curves.find(field), seat[field], std::move(means));
}

Proof proof_of(const Scene& scene, const Progress& log, const FieldName& field, std::string means) {
  Proof proof = proof_of(scene, log.source, std::move(means));
  proof.metric = field;
  proof.course = course_of(log.field(field));
  return proof;
}

std::vector<const Seat*> seats_with(const Run& run, const FieldName& field) {
  std::vector<const Seat*> seats;
  for (const Seat& seat : run.seats) {
    if (seat[field].size() >= kFewestSamples) seats.push_back(&seat);
  }
  return seats;
}

ByName<std::vector<const Seat*>> seats_by_node(const Run& run, const FieldName& field) {
  ByName<std::vector<const Seat*>> by_node;
  for (const Seat* seat : seats_with(run, field)) by_node[seat->gpu->subject.node].push_back(seat);
  return by_node;
}

FieldName work_field(const Device& gpu) {
  constexpr double kUsesTensorCores = 0.05;
  if (gpu.curves.find(Field::sm_active) != nullptr) return Field::sm_active;
  if (quantile(gpu.curves[Field::tensor_active], 0.97) >= kUsesTensorCores) return Field::tensor_active;
  return Field::power;
}

std::string reading_of(const FieldName& field, double value) {
  if (field == Field::power) return fmt::format("power {:.0f} W", value);
  if (field == Field::utilisation) return fmt::format("utilisation {:.0f}%", value);
  return fmt::format("{} activity {:.2f}", field == Field::sm_active ? "SM" : "tensor", value);
}

double typical(std::span<const Seat* const> seats, const FieldName& field, double (*statistic)(Samples)) {
  std::vector<double> values;
  for (const Seat* seat : seats) {
    if (const Samples samples = (*seat)[field]; !samples.empty()) values.push_back(statistic(samples));
  }
  return median(std::move(values));
}

}  // namespace gpuwhy
