#pragma once

#include <string>
#include <string_view>

namespace gpuwhy {

/// An error's message as a part of a headline: its first whole sentences, with no full stop. Where those are very
/// long, their middle is left out, since the reason often stands last.
std::string headline_of(std::string_view message);

}  // namespace gpuwhy
