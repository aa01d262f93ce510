#include "model/inputs.h"

#include <tuple>

#include "model/text.h"

namespace gpuwhy {

std::vector<Input> one_for_each_file(std::vector<Input> inputs) {
  std::vector<Input> files;
  for (Input& input : inputs) {
    if (files.empty() || files.back().file != input.file) {
      files.push_back(std::move(input));
      continue;
    }
    Input& file = files.back();
    // That one writer said nothing of interest is no problem of the file's.
    const auto weight = [](const Input& it) {
      return std::tuple(it.incomplete, !it.formats.empty(), !it.problem.empty());
    };
    if (weight(input) > weight(file)) file.problem = std::move(input.problem);
    file.incomplete = file.incomplete || input.incomplete;
    for (const auto& format : input.formats) add_once(file.formats, format);
    std::ranges::sort(file.formats);
    file.lines += input.lines;
    file.covers.widen(input.covers);
    file.hosts.insert(file.hosts.end(), input.hosts.begin(), input.hosts.end());
  }
  return files;
}

}  // namespace gpuwhy
