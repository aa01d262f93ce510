#include "catalog/failure_words.h"

#include "catalog/yaml_entry.h"

namespace gpuwhy {

void read_failure_words(Entry& file, FailureWords& words) {
  file.within("failure_words", [&](Entry& entry) {
    entry.read("anchors", words.anchors);
    entry.read("fatal", words.fatal);
    entry.read("error", words.error);
    entry.read("trouble", words.trouble);
    entry.read("warning", words.warning);
    entry.read("harmless", words.harmless);
    entry.read("of_gpus", words.of_gpus);
    entry.read("stack_frame", words.stack_frame);
    entry.read("measurement", words.measurement);
  });
}

}  // namespace gpuwhy
