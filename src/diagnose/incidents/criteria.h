#pragma once

#include <string_view>

namespace gpuwhy {

/// Why a candidate is not the verdict.
struct Reason {
  std::string_view name;  ///< For programs: docs/usage.md lists these.
  std::string_view sentence;
};

/// One way to compare candidates. In a list of them, the first that tells two candidates apart decides.
template <class Candidate>
struct RankingCriterion {
  Reason loss;
  bool (*prefers)(const Candidate& a, const Candidate& b) = nullptr;
};

/// Prefers the candidate with more of that member.
template <auto member, class Candidate>
bool has_more(const Candidate& a, const Candidate& b) {
  return a.*member > b.*member;
}

/// The criterion by which `a` beats `b`; null where `b` wins, or they are equal.
template <class Criteria, class Candidate>
const RankingCriterion<Candidate>* wins_by(const Criteria& criteria, const Candidate& a, const Candidate& b) {
  for (const RankingCriterion<Candidate>& criterion : criteria) {
    if (criterion.prefers(a, b)) return &criterion;
    if (criterion.prefers(b, a)) break;
  }
  return nullptr;
}

inline constexpr Reason kWeakerProof{"weaker_proof", "Its proof is weaker than the verdict's."};
inline constexpr Reason kLessGrave{"less_grave", "It is less grave than the verdict."};
inline constexpr Reason kCameLater{"later", "It began after the verdict's fault."};
inline constexpr Reason kTie{"tie", "Nothing sets it apart from the verdict, which was found first."};

}  // namespace gpuwhy
