#pragma once

#include <string_view>

// The files in web/ and the chart library, which the build embeds.
namespace gpuwhy::assets {

extern const std::string_view kStyle;
extern const std::string_view kTimeline;
extern const std::string_view kDygraphs;

}  // namespace gpuwhy::assets
