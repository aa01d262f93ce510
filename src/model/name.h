#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/enum_names.h"

namespace gpuwhy {

/// Text that is only known at run time. A string literal is not, so a name cannot be misspelled in the code.
template <class Text>
concept RuntimeText = std::same_as<Text, std::string> || std::same_as<Text, std::string_view>;

/// One of the names that the catalogue declares, which are the values of `Enum`, or one that a site's rules or a
/// stored record bring. It reads and sorts as its text. `Enum` must list its names in order.
template <class Enum>
class Name {
 public:
  Name() = default;
  Name(Enum value) : text_(declared(static_cast<std::size_t>(value))) {}
  template <RuntimeText Text>
  explicit Name(const Text& text) : text_(share(text)) {}

  [[nodiscard]] const std::string& text() const { return text_ ? *text_ : table().back(); }
  [[nodiscard]] bool empty() const { return !text_; }
  [[nodiscard]] bool is_declared() const { return text_ && text_.use_count() == 0; }
  operator const std::string&() const { return text(); }
  operator std::string_view() const { return text(); }

  friend bool operator==(const Name& a, const Name& b) {
    return a.text_ == b.text_ || (a.text_.use_count() > 0 && a.text() == b.text());
  }
  friend bool operator==(const Name& a, Enum b) { return a.text_.get() == &table()[static_cast<std::size_t>(b)]; }
  template <RuntimeText Text>
  friend bool operator==(const Name& a, const Text& b) {
    return a.text() == b;
  }
  friend std::strong_ordering operator<=>(const Name& a, const Name& b) { return a.text().compare(b.text()) <=> 0; }
  friend std::string_view format_as(const Name& name) { return name.text(); }

 private:
  using Shared = std::shared_ptr<const std::string>;
  static constexpr auto kNames = names(Enum{});
  static_assert(std::ranges::is_sorted(kNames));

  /// The declared names, and then the empty one. It is never freed, since a detached thread may outlive main.
  static const std::vector<std::string>& table() {
    static const auto* const all = [] {
      auto* texts = new std::vector<std::string>(kNames.begin(), kNames.end());
      texts->emplace_back();
      return texts;
    }();
    return *all;
  }
  /// A declared name points into the table and owns nothing, so it is copied without counting references.
  static Shared declared(std::size_t index) { return {Shared(), &table()[index]}; }
  static Shared share(std::string_view text) {
    if (text.empty()) return nullptr;
    const auto found = std::lower_bound(kNames.begin(), kNames.end(), text);
    if (found == kNames.end() || *found != text) return std::make_shared<const std::string>(text);
    return declared(static_cast<std::size_t>(found - kNames.begin()));
  }

  Shared text_;
};

}  // namespace gpuwhy
