#include "model/vocabulary.h"

#include <gtest/gtest.h>

namespace gpuwhy {
namespace {

template <class Other>
constexpr bool kComparesWithKind = requires(KindName kind, Other other) {
  kind == other;
};

static_assert(kComparesWithKind<Kind> && kComparesWithKind<std::string>);
static_assert(!kComparesWithKind<const char*> && !kComparesWithKind<Tag> && !kComparesWithKind<TagName>);
static_assert(!std::is_constructible_v<KindName, const char*> && !std::is_convertible_v<std::string, KindName>);
static_assert(sizeof(KindName) < sizeof(std::string));

TEST(Vocabulary, ADeclaredNameIsItsEnumHoweverItWasMade) {
  const KindName read(std::string("xid"));
  EXPECT_TRUE(read == Kind::xid && read == KindName(Kind::xid) && read.is_declared());
  EXPECT_TRUE(read != Kind::sxid);
  EXPECT_EQ(CaptureName(Capture::namespace_).text(), "namespace");
}

TEST(Vocabulary, OtherNamesCompareAndSortAsText) {
  const TagName own(std::string("renewed"));
  EXPECT_TRUE(own == TagName(std::string("renewed")) && own != TagName(std::string("renewed_twice")));
  EXPECT_TRUE(own != Tag::rebooted && own != TagName() && TagName() != own && !own.is_declared());
  EXPECT_TRUE(TagName(Tag::rebooted) < own && own < TagName(Tag::weak));
  EXPECT_TRUE(TagName(std::string()).empty() && TagName(std::string()) == TagName());
}

}  // namespace
}  // namespace gpuwhy
