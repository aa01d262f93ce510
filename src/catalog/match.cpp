#include "catalog/match.h"

#include "model/text.h"

namespace gpuwhy {
namespace {

/// The hexadecimal words in the last pair of parentheses: the registers of an NVLink Xid.
std::vector<std::uint32_t> registers_in(std::string_view text) {
  std::vector<std::uint32_t> registers;
  const auto open = text.rfind("(0x");
  if (open == std::string_view::npos) return registers;
  for (const auto word : words(text.substr(open + 1))) {
    const auto value = leading_number(word).value_or(0);
    registers.push_back(value >= 0 && value <= UINT32_MAX ? static_cast<std::uint32_t>(value) : 0);
  }
  return registers;
}

bool has_bits(std::uint32_t word, std::string_view bits) {
  for (auto bit = bits.rbegin(); bit != bits.rend(); ++bit, word >>= 1) {
    if (*bit != '-' && (*bit == '1') != ((word & 1U) != 0)) return false;
  }
  return true;
}

bool applies(const CodeVariant& variant, std::string_view text, const std::vector<std::uint32_t>& registers) {
  const auto first_has = [&](const std::string& bits) { return !registers.empty() && has_bits(registers[0], bits); };
  const auto any_set = [&](const auto& entry) {
    const auto index = static_cast<std::size_t>(entry.first) - 1;
    return index < registers.size() && (registers[index] & entry.second) != 0;
  };
  return (variant.first_word.empty() || std::ranges::any_of(variant.first_word, first_has)) &&
         (variant.any_bits.empty() || std::ranges::any_of(variant.any_bits, any_set)) && variant.pattern.found_in(text);
}

bool excluded(const Signature& signature, std::string_view message) {
  return !signature.unless.empty() && signature.unless.found_in(message);
}

}  // namespace

bool fits(const Signature& signature, std::string_view message) {
  const auto holds = [&](const std::string& anchor) {
    return signature.any_case() ? contains(lower(message), lower(anchor)) : contains(message, anchor);
  };
  return (signature.anchors.empty() || std::ranges::any_of(signature.anchors, holds)) &&
         signature.pattern.found_in(message) && !excluded(signature, message);
}

std::optional<Match> match(const Catalog& catalog, const Signature& signature, std::string_view message) {
  constexpr int kMostRepeats = 32;
  Match result{&signature, &signature};
  const auto found = signature.pattern.extract(message, result.captures);
  if (!found || excluded(signature, message)) return std::nullopt;
  result.offset = static_cast<std::size_t>(found->data() - message.data());
  for (const auto& pattern : signature.extract) {
    std::string_view rest = message;
    for (int i = 0; i < kMostRepeats; ++i) {
      const auto piece = pattern.extract(rest, result.captures);
      if (!piece || piece->empty()) break;
      rest.remove_prefix(static_cast<std::size_t>(piece->data() - rest.data()) + piece->size());
    }
  }
  if (!signature.table.empty()) {
    const auto number = to_int(capture(result.captures, Capture::code));
    if (!number) return std::nullopt;
    const auto text = message.substr(result.offset + found->size());
    result.meaning = &decode(catalog, catalog.tables.at(signature.table), *number, text, result.captures);
  }
  return result;
}

const Signature& decode(const Catalog& catalog, const CodeTable& table, int number, std::string_view text,
                        Captures& captures) {
  static const Code unlisted;
  const auto found = table.codes.find(number);
  const Code& code = found == table.codes.end() ? unlisted : found->second;
  captures.emplace_back(table.number, std::to_string(number));
  if (!code.name.empty()) captures.emplace_back(Capture::name, code.name);
  const auto registers = registers_in(text);
  for (const auto* variants : {&code.variants, &table.variants}) {
    for (const auto& variant : *variants) {
      if (!applies(variant, text, registers)) continue;
      if (!variant.detail.empty()) captures.emplace_back(Capture::detail, variant.detail);
      return catalog.signature(variant.signature);
    }
  }
  return catalog.signature(code.signature.empty() ? table.unknown : code.signature);
}

}  // namespace gpuwhy
