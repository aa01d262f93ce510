#pragma once

#include <map>
#include <set>
#include <utility>

#include "model/declared_names.h"  // cmake/vocabulary.cmake writes it from the catalogue.
#include "model/name.h"

namespace gpuwhy {

using KindName = Name<Kind>;
using TagName = Name<Tag>;
using CaptureName = Name<Capture>;
using FieldName = Name<Field>;
using CauseName = Name<CauseId>;
using CheckName = Name<CheckId>;
using GroupName = Name<GroupId>;
using SignatureName = Name<SignatureId>;
using ModelTagName = Name<ModelTag>;

using Tags = std::set<TagName>;

/// Named pieces of a line, or values for the catalogue's wording. A name may repeat.
using Captures = std::vector<std::pair<CaptureName, std::string>>;
/// The first value of that name, or nothing.
std::string_view capture(const Captures& captures, const CaptureName& name);

/// Values under names that are not the catalogue's: a record's keys, or a metric's labels.
using TextPairs = std::vector<std::pair<std::string, std::string>>;
/// The first value of that name, or nothing.
std::string_view lookup(const TextPairs& pairs, std::string_view name);

Captures as_captures(const TextPairs& pairs);
TextPairs as_pairs(const Captures& captures);

}  // namespace gpuwhy
