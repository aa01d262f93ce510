#pragma once

#include "catalog/catalog.h"
#include "model/waste.h"

// The series of the evidence once they are joined: by GPU, by host, and by the job that had each GPU.
namespace gpuwhy {

/// A series that is shorter than this is judged by its last value, as a snapshot is.
inline constexpr std::size_t kFewestSamples = 8;

/// One metric of one device, from all the files and labels that hold it.
struct Curve {
  const Series* series = nullptr;  ///< The first of them.
  Points points;
};

struct Curves {
  std::multimap<FieldName, Curve> by_field;

  /// The longest curve of that field.
  [[nodiscard]] const Curve* find(const FieldName& field) const;
  /// Each of them: one for each disk, say.
  [[nodiscard]] std::vector<const Curve*> all(const FieldName& field) const;
  [[nodiscard]] Samples operator[](const FieldName& field) const;
};

/// A time for which a job had a GPU.
struct Tenure {
  double from = 0;
  double to = 0;
  std::size_t run = 0;
  std::optional<int> rank;
};

/// A time for which a GPU's series had one job's labels.
struct Label {
  double from = 0;
  double to = 0;
  const Series* series = nullptr;
};

/// A GPU, or one MIG instance of it.
struct Device {
  Subject subject;
  std::string model;
  std::string place;  ///< Its node or, where that has no name, its file.
  std::string instance;
  double share = 1;
  Curves curves;
  double first = 0;  ///< The times of its sensors' samples.
  double last = 0;
  double step = 0;
  std::vector<Label> labels;
  std::vector<Tenure> tenures;

  [[nodiscard]] const Tenure* tenure_at(double time) const;
  /// It was sampled live for a few seconds, which is judged as a snapshot is.
  [[nodiscard]] bool only_glanced_at() const {
    return last - first < kMinute && curves.find(Field::latency) != nullptr;
  }
  /// "GPU 3 on gpu-07".
  [[nodiscard]] std::string name() const;
};

struct Seat : Tenure {
  const Device* gpu = nullptr;

  [[nodiscard]] Samples operator[](const FieldName& field) const { return between(gpu->curves[field], from, to); }
};

struct Telemetry {
  std::vector<Device> gpus;
  ByName<std::vector<Device*>> by_place;
  ByName<Curves> hosts;

  /// The device with that GPU's series, if it has that field.
  [[nodiscard]] const Device* with(const Subject& gpu, const FieldName& field) const;
};

/// The job that these labels name: a Slurm job's id, or what the names of a job's pods have in common.
std::string job_name(const Catalog& catalog, const Subject& subject, const Holder& holder);

}  // namespace gpuwhy
