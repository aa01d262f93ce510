#include "read/exports/json_walk.h"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <string>

#include "read/limits.h"

namespace gpuwhy {
namespace {

// RapidJSON names the members of this class.
class JsonWalker : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonWalker> {
 public:
  JsonWalker(const rapidjson::MemoryStream& stream, JsonVisitor& visitor) : stream_(stream), visitor_(visitor) {}

  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    key_.assign(text, size);
    return true;
  }
  bool Default() {
    key_.clear();
    return true;
  }
  bool StartObject() { return open(false); }
  bool StartArray() { return open(true); }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) { return value({text, size}, false); }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) { return value({text, size}, true); }

  void close_all() {
    while (depth_ > 0) close();
  }

 private:
  bool open(bool is_array) {
    if (depth_ == kDeepestDocument) return false;
    ++depth_;
    visitor_.open(key_, is_array);
    return Default();
  }
  bool close() {
    --depth_;
    visitor_.close();
    return Default();
  }
  bool value(std::string_view text, bool is_text) {
    visitor_.value(key_, text, is_text, stream_.Tell() - 1);
    return Default();
  }

  const rapidjson::MemoryStream& stream_;
  JsonVisitor& visitor_;
  std::string key_;
  int depth_ = 0;
};

}  // namespace

JsonEnd walk_json(std::string_view text, JsonVisitor& visitor) {
  // Python writes NaN for a loss that is one.
  constexpr unsigned kFlags =
      rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNanAndInfFlag;
  rapidjson::MemoryStream stream(text.data(), text.size());
  JsonWalker walker(stream, visitor);
  const bool valid = !rapidjson::Reader().Parse<kFlags>(stream, walker).IsError();
  walker.close_all();
  return {stream.Tell(), valid};
}

}  // namespace gpuwhy
