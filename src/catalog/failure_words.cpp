#include "catalog/failure_words.h"

#include "catalog/yaml_entry.h"

namespace gpuwhy {

void read_failure_words(Entry& file, FailureWords& words) {
  file.within("failure_words", [&](Entry& entry) {
    entry.read("anchors", words.anchors);
    entry.read("trouble", words.trouble);
    entry.read("error", words.error);
    entry.read("fatal", words.fatal);
    entry.read("mentions", words.mentions);
    entry.read("warning", words.warning);
    entry.read("gives_up", words.gives_up);
    entry.read("harmless", words.harmless);
    entry.read("of_gpus", words.of_gpus);
    entry.read("measurement", words.measurement);
    entry.read("not_work", words.not_work);
    entry.read("start_up", words.start_up);
  });
}

}  // namespace gpuwhy
