#include "catalog/pattern.h"

#include <re2/re2.h>

#include <mutex>

namespace gpuwhy {

struct Pattern::Compiled {
  std::string source;
  std::once_flag once;
  std::unique_ptr<RE2> regex;

  const RE2& get() {
    std::call_once(once, [this] {
      RE2::Options options(RE2::Latin1);
      options.set_log_errors(false);
      regex = std::make_unique<RE2>(source, options);
    });
    return *regex;
  }
};

Pattern::Pattern(std::string source) : compiled_(std::make_shared<Compiled>()) {
  compiled_->source = std::move(source);
}

const std::string& Pattern::source() const {
  static const std::string none;
  return compiled_ ? compiled_->source : none;
}

std::string Pattern::error() const { return compiled_ ? compiled_->get().error() : ""; }

bool Pattern::found_in(std::string_view text) const {
  return empty() || RE2::PartialMatch(re2::StringPiece(text.data(), text.size()), compiled_->get());
}

std::vector<std::string_view> Pattern::groups(std::string_view text) const {
  if (empty()) return {text};
  const RE2& regex = compiled_->get();
  std::vector<re2::StringPiece> pieces(static_cast<std::size_t>(regex.NumberOfCapturingGroups() + 1));
  if (!regex.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, pieces.data(),
                   static_cast<int>(pieces.size()))) {
    return {};
  }
  std::vector<std::string_view> result;
  result.reserve(pieces.size());
  for (const auto& piece : pieces) result.emplace_back(piece.data(), piece.size());
  return result;
}

std::optional<std::string_view> Pattern::extract(std::string_view text, Captures& captures) const {
  constexpr std::size_t kLongestCapture = 4096;
  const auto found = groups(text);
  if (found.empty()) return std::nullopt;
  if (found.size() > 1) {
    for (const auto& [index, name] : compiled_->get().CapturingGroupNames()) {
      const auto value = found[static_cast<std::size_t>(index)].substr(0, kLongestCapture);
      if (!value.empty())
        captures.emplace_back(std::string_view(name).substr(0, name.find_last_not_of("0123456789") + 1), value);
    }
  }
  return found.front();
}

}  // namespace gpuwhy
