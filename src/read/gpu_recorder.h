#pragma once

#include <span>

#include "read/recorder.h"
#include "read/routes.h"

namespace gpuwhy {

/// The key under which a field's spelling is looked up.
std::string field_key(std::span<const std::string_view> path);

/// DCGM prints a number near the top of its type in place of "no value".
bool is_dcgm_blank(double value);
/// From the first of the points to the last, on a clock of that zone; nothing where they have no date.
When when_of(Samples points, std::optional<std::int16_t> zone);

/// Turns the named values that NVIDIA's tools print, in whatever layout, into GPU states, series and processes.
class GpuRecorder {
 public:
  GpuRecorder(const Routes& routes, Recorder& recorder) : routes_(routes), recorder_(recorder) {}

  /// The field whose spelling is the longest end of the path, if any.
  [[nodiscard]] const GpuField* field(std::span<const std::string_view> path) const;
  [[nodiscard]] const GpuField* field(std::string_view name) const { return field({&name, 1}); }
  [[nodiscard]] const GpuField* field(Field known) const { return field(name_of(known)); }

  /// Starts one sample of one GPU, and ends the one before. `elapsed` orders samples that have no date.
  void begin(Observation where, std::string_view format, std::optional<double> elapsed = std::nullopt);
  /// Takes "N/A" and its like as no value. A field that is set twice keeps the higher value.
  void set(const GpuField* field, std::string_view text, const Source& source);
  void set(Field known, std::string_view text, const Source& source) { set(field(known), text, source); }
  void set(std::string_view name, std::string_view text, const Source& source) { set(field(name), text, source); }
  void end();
  /// Gives a GPU's state the last value of one of its series.
  void summarise(const Series& series, double last);
  /// Ends the file, and hands over the series.
  void finish();
  [[nodiscard]] bool sampling() const { return sample_.has_value(); }

 private:
  struct Course {
    Points points;
    Thinner thinner;
  };

  void set_value(const GpuField& field, double value, const Source& source);
  void add_points(std::size_t gpu, const GpuState& sample);
  bool set_identity(const FieldName& name, std::string_view text, const Source& source);
  void set_number(const FieldName& name, double value, const Source& source);

  const Routes& routes_;
  Recorder& recorder_;
  std::optional<GpuState> sample_;
  std::optional<double> elapsed_;
  bool is_summary_ = false;
  std::map<std::size_t, std::map<FieldName, Course>> courses_;  ///< By the index of the GPU's state.
  std::vector<Process> processes_;
  std::unordered_map<std::string, std::size_t> known_;
};

}  // namespace gpuwhy
