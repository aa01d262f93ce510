#pragma once

#include "diagnose/leads/lead.h"

// Helpers for the hypotheses that judge GPU states.
namespace gpuwhy {

// These hold for a snapshot and for a series alike.
inline constexpr double kLongerThanStartUp = kHour;
inline constexpr double kMuchMemory = 2048;   // MiB; more than the driver and a display keep.
inline constexpr double kTooHot = 90;         // Data-centre GPUs slow down at 89 to 95 °C.
inline constexpr double kLastingShare = 0.2;  // Of the samples.

/// A lead whose proof is one field of a state. The state must have that field.
Lead lead_of_reading(const Scene& scene, const CauseName& cause, const GpuState& state, const FieldName& field,
                     std::string means);
/// The same, where a signature says what the field means.
Lead lead_of_field(const Scene& scene, const GpuState& state, const FieldName& field, const Signature& meaning,
                   Captures values);
/// That field on the other GPUs of the same model in the same snapshot.
class Siblings {
 public:
  Siblings(const Scene& scene, const FieldName& field);
  /// Their median, if there are any.
  [[nodiscard]] std::optional<double> median(const GpuState& state) const;
  [[nodiscard]] std::size_t count(const GpuState& state) const;

 private:
  using Key = std::tuple<std::uint32_t, std::string, std::string>;
  static Key key_of(const GpuState& state) { return {state.source.input, state.subject.node, state.model}; }
  FieldName field_;
  std::map<Key, std::vector<double>> sorted_;
};

/// Whether the field has a series long enough to show that it moves or stands still, which a trend then judges.
bool has_trend(const Scene& scene, const GpuState& state, const FieldName& field);

inline bool lists_no_process(const GpuState& state) {
  return state.value(Field::no_processes) || state.value(Field::process_count) == 0;
}
/// The GPU is known to be working hard, or known to be idle. It may be neither.
bool is_busy(const GpuState& state);
bool is_idle(const GpuState& state);

}  // namespace gpuwhy
