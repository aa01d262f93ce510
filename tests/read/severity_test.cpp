#include "read/severity.h"

#include <gtest/gtest.h>

#include <random>

#include "catalog/catalog.h"
#include "read/headline.h"

namespace gpuwhy {
namespace {

LineSeverity severity_of_text(std::string_view text) {
  static const Catalog catalog = builtin_catalog();
  return severity_of(catalog.failure_words, parse_line(catalog.prefixes, text, 1)).severity;
}

TEST(Severity, ComesFromTheLevelOrTheWords) {
  using enum LineSeverity;
  for (const auto& [text, expected] : std::vector<std::pair<std::string_view, LineSeverity>>{
           {"F0304 03:12:41.000000 7 plan.cc:8] no quorum", fatal},
           {"thread 'main' panicked at src/main.rs:12:5:", fatal},
           {"2026-03-04 03:12:41,000 - plan - ERROR - no quorum", error},
           {"train.py: error: argument --epochs: invalid int value: 'x'", error},
           {"run.sh: line 3: mpirun: command not found", error},
           {"2026-03-04 03:12:41 INFO could not open the spool", suspicious},
           {"2026-03-04 03:12:41 WARNING could not open the spool", ordinary},
           {"2026-03-04 03:12:41 ERROR epoch 3 accuracy 0.91", ordinary},
           {"n1:7:7 [0] NCCL INFO NET/Plugin : dlerror=libnccl-net.so: cannot open shared object file", ordinary},
           {"mean absolute error over 3 runs", ordinary},
           {"{'failed': 0, 'error': None, 'timeout': 30}", ordinary}}) {
    EXPECT_EQ(severity_of_text(text), expected) << text;
  }
}

TEST(Headline, EndsWithASentence) {
  EXPECT_EQ(headline_of("RuntimeError: Worker failed.  The spool is full."),
            "RuntimeError: Worker failed. The spool is full");
  const std::string first =
      "RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one";
  EXPECT_EQ(headline_of(first + ". This error indicates more."), first);
}

TEST(Headline, KeepsBothEndsOfALongSentenceAndCutsNoWord) {
  std::mt19937 random(13);
  for (int round = 0; round < 200; ++round) {
    std::string message = "Error:";
    for (auto count = random() % 200; count > 0; --count) message += ' ' + std::string(1 + random() % 40, 'x') + 'y';
    const std::string headline = headline_of(message + " (Caused by this)");
    EXPECT_TRUE(headline.starts_with("Error: ") && headline.ends_with(" (Caused by this)")) << headline;
    EXPECT_LE(headline.size(), 260U);
    EXPECT_FALSE(contains(headline, "x ")) << headline;
  }
}

}  // namespace
}  // namespace gpuwhy
