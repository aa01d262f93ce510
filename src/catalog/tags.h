#pragma once

#include "catalog/catalog.h"

// A finding's tags choose among the catalogue's steps and rows.
namespace gpuwhy {

/// The tag of a finding that one of this cause explains: follows_CAUSE.
TagName follows_tag(const CauseName& cause);
/// Whether it takes a reset or a reboot.
bool asks_recovery(const Tags& tags);
/// Whether the tags have all of `when`, and none of `unless`.
bool fits_tags(const TagNames& when, const TagNames& unless, const Tags& tags);
/// The cause's steps that hold for a finding with these tags, and with needs_recovery where they ask for that.
std::vector<const Step*> steps_for(const Cause& cause, Tags tags);

}  // namespace gpuwhy
