#pragma once

#include <string>
#include <vector>

#include "catalog/pattern.h"

namespace gpuwhy {

class Entry;

/// How any program says that something failed, or that it works. catalog/failure_words.yaml describes these.
struct FailureWords {
  std::vector<std::string> anchors;
  Pattern fatal;
  Pattern error;
  Pattern trouble;
  Pattern warning;
  Pattern harmless;
  Pattern of_gpus;
  Pattern stack_frame;
  Pattern measurement;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(anchors, fatal, error, trouble, warning, harmless, of_gpus, stack_frame, measurement);
  }
};

void read_failure_words(Entry& file, FailureWords& words);

}  // namespace gpuwhy
