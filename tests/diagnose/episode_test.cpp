#include "diagnose/join/episode.h"

#include <gtest/gtest.h>

#include "read/read.h"

namespace gpuwhy {
namespace {

/// How the last launch in a log ends, and why it outlived the errors that it did.
std::pair<LogEnding, std::vector<Outlived>> judged_episode(const std::string& log) {
  static const Catalog catalog = builtin_catalog();
  const Evidence evidence = read_bytes("log", log, catalog);
  Episode episode{.last_line = evidence.inputs.front().lines};
  for (const Event& event : evidence.events) {
    if (event.attempt == evidence.events.back().attempt) episode.events.push_back(&event);
  }
  judge_episode(catalog, episode);
  std::vector<Outlived> reasons;
  for (const auto& entry : episode.outlived) reasons.push_back(entry.second);
  return {episode.ending, reasons};
}

TEST(Episode, HasAnEndingAndAReasonForEachErrorThatItOutlived) {
  const std::string step = "step 1 | loss 2.5\n";
  const std::string error = "ERROR: no quorum\n";
  const std::string warning = "x.py:1: UserWarning: The NVIDIA driver on your system is too old\n";
  using Result = std::pair<LogEnding, std::vector<Outlived>>;
  const std::vector<std::pair<std::string, Result>> all{
      {"Using device: cuda\n", {LogEnding::silent, {}}},
      {step, {LogEnding::working, {}}},
      {step + error, {LogEnding::failed, {}}},
      {error + step, {LogEnding::working, {Outlived::worked_on}}},
      {error + "Training finished.\n", {LogEnding::finished, {Outlived::worked_on}}},
      {"Training finished.\nConnection reset by peer\n", {LogEnding::finished, {Outlived::in_shutdown}}},
      {step + "KeyboardInterrupt\n" + error, {LogEnding::stopped, {Outlived::in_shutdown}}},
      {error + "KeyboardInterrupt\n", {LogEnding::failed, {}}},
      {warning + error, {LogEnding::failed, {Outlived::warning}}},
      {error + "Ignoring this choice.\n", {LogEnding::silent, {Outlived::handled}}},
      {"SLURM_JOB_ID=1\n" + error + "SLURM_JOB_ID=2\n" + step, {LogEnding::working, {}}}};
  for (const auto& [log, expected] : all) EXPECT_EQ(judged_episode(log), expected) << log;
}

}  // namespace
}  // namespace gpuwhy
