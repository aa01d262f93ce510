#pragma once

#include <nlohmann/json.hpp>

#include "model/report.h"

// What the writers of JSON share. Only they include this heavy header.
namespace gpuwhy::json {

using Json = nlohmann::ordered_json;

inline Json text(const std::string& value) { return value.empty() ? Json() : Json(printable(value)); }
inline Json time(const std::optional<double>& value) { return value ? Json(format_time(*value)) : Json(); }

template <class Number>
Json number(const std::optional<Number>& value) {
  return value ? Json(*value) : Json();
}

template <class Item, class Convert>
Json list(const std::vector<Item>& items, Convert convert) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(convert(item));
  return array;
}

inline Json not_checked(const NotChecked& it) {
  return {{"layer", it.layer}, {"missing", text(it.missing)}, {"command", text(it.command)}};
}

inline Json input(const Input& it) {
  return {{"file", text(it.file)}, {"formats", list(it.formats, text)}, {"problem", text(it.problem)}};
}

}  // namespace gpuwhy::json
