#pragma once

#include <string>
#include <vector>

#include "catalog/pattern.h"

namespace gpuwhy {

class Entry;

/// How any program says that something failed, or that it works. catalog/failure_words.yaml describes these.
struct FailureWords {
  std::vector<std::string> anchors;
  Pattern trouble;
  Pattern error;
  Pattern fatal;
  Pattern mentions;
  Pattern warning;
  Pattern gives_up;
  Pattern harmless;
  Pattern of_gpus;
  Pattern measurement;
  Pattern not_work;
  Pattern start_up;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(anchors, trouble, error, fatal, mentions, warning, gives_up, harmless, of_gpus, measurement, not_work,
            start_up);
  }
};

void read_failure_words(Entry& file, FailureWords& words);

}  // namespace gpuwhy
