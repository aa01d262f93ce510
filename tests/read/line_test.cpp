#include "read/line.h"

#include <gtest/gtest.h>

#include "catalog/catalog.h"

namespace gpuwhy {
namespace {

Line parsed(std::string_view text) {
  static const Prefixes prefixes = builtin_catalog().prefixes;
  return parse_line(prefixes, text, 1);
}

struct Prefixed {
  const char* prefix;
  const char* host = "";
  const char* time = "";
  std::optional<int> rank;
};

TEST(Line, StripsEveryPrefixAndKeepsWhatItSays) {
  const std::vector<Prefixed> all{
      {"[ 9001.000002] "},
      {"<4>[ 9001.000002] "},
      {"4,2233,316540620461,-;"},
      {"[Sun Jan  5 18:28:55 2025] ", "", "2025-01-05T18:28:55"},
      {"kern  :warn  : 2025-01-05T18:28:55,123456+00:00 ", "", "2025-01-05T18:28:55"},
      {"Jan 26 22:39:00 n1 kernel: [ 1404.966862] ", "n1", "2000-01-26T22:39:00"},
      {"3月 02 06:00:01 n1 systemd[1]: ", "n1", "2000-03-02T06:00:01"},
      {"kwi 09 08:14:09 n1 kernel: ", "n1"},
      {"<4>1 2025-01-26T22:39:00.123456Z n1 kernel - - - ", "n1", "2025-01-26T22:39:00"},
      {"/var/log/syslog:2025-01-26T22:39:00+0000 n1 kernel: ", "n1", "2025-01-26T22:39:00"},
      {"10.4.7.31: kern: warning: [2026-03-02T06:55:00.000137967Z]: ", "10.4.7.31", "2026-03-02T06:55:00"},
      {"> n1: 12: [rank3]:[E219 05:58:08.631128300 ProcessGroupNCCL.cpp:1785] ", "n1", "2000-02-19T05:58:08", 3},
      {"[rank2]:[titan] 2026-03-04 03:12:41,366 ", "", "2026-03-04T03:12:41", 2},
      {"[1,5]<stdout>:n1:5103:5314 [0] ", "n1", "", 5},
      {"W0331 00:16:36.845000 4094061 torch/api.py:897] ", "", "2000-03-31T00:16:36"},
      {"(Worker_TP1 pid=39535, ip=10.0.0.1) ERROR 03-03 19:38:29 [core.py:708] ", "10.0.0.1", "2000-03-03T19:38:29", 1},
      {"2025-01-26T22:39:00.1Z stderr F [default0]:", "", "2025-01-26T22:39:00"},
      {"2026-03-12 19:55:36,740 - INFO - ", "", "2026-03-12T19:55:36"},
      {"trainer-1  |  12%|██ | 3/25 [00:06<00:44,  2.10s/it][rank2]: ", "", "", 2},
  };
  for (const Prefixed& one : all) {
    const std::string text = std::string(one.prefix) + "KeyError: 'x'";
    const Line line = parsed(text);
    EXPECT_EQ(line.message, "KeyError: 'x'") << text;
    EXPECT_EQ(line.host, one.host) << text;
    EXPECT_EQ(line.stamp ? format_time(line.stamp->seconds) : "", one.time) << text;
    EXPECT_EQ(line.rank, one.rank) << text;
  }
}

TEST(Line, KeepsTheIndentAndTheGravestLevelUnderAnyStackOfPrefixes) {
  const std::vector<std::string> launchers{"",
                                           "n1: ",
                                           " 3: ",
                                           "[rank3]: ",
                                           "(Worker pid=7) ",
                                           "> ",
                                           "trainer-1  | ",
                                           "2026-03-04T03:12:41Z stderr F ",
                                           "Mar  4 03:12:41 n1 python[7]: "};
  const std::vector<std::pair<std::string, Level>> loggers{
      {"", Level::none},
      {"2026-03-04 03:12:41,366 - trainer - CRITICAL - ", Level::fatal},
      {"2026-03-04 03:12:41.366 | WARNING  | app:load:12 - ", Level::warning},
      {"[2026-03-04 03:12:41,366][app][INFO] - ", Level::info},
      {"[DEBUG|trainer.py:12] 2026-03-04 03:12:41,366 >> ", Level::debug},
      {"ERROR 03-04 03:12:41 [core.py:708] ", Level::error},
      {"E0304 03:12:41.366 7 api.py:12] [INFO] ", Level::error},
      {"[INFO] [NeMo E 2026-03-04 03:12:41 app:12] ", Level::error},
  };
  for (const auto& launcher : launchers) {
    for (const auto& [logger, level] : loggers) {
      const std::string text = std::string(launcher).append(logger).append("  File \"a.py\", line 1");
      const Line line = parsed(text);
      EXPECT_EQ(line.message, "File \"a.py\", line 1") << text;
      EXPECT_EQ(line.indent, 2) << text;
      EXPECT_EQ(line.level, level) << text;
    }
  }
}

TEST(Line, LeavesAloneWhatOnlyLooksLikeAPrefix) {
  for (const auto* text : {"2026/08/20 11:00:00.310, 0, 100 %", "ib6: lost carrier", "19:00.0 3D controller: NVIDIA",
                           "nvidia-nvswitch0: SXid", "[Errno 28] No space", "NCCL WARN no route", "ERROR_RATE: 3",
                           "ERROR", "layer1:", "E   KeyError: 3", "torch.AcceleratorError: x"}) {
    EXPECT_EQ(parsed(text).message, text);
    EXPECT_EQ(parsed(text).level, Level::none) << text;
  }
}

TEST(Line, KnowsPrompts) {
  for (const auto* text : {"root@n1:~# dmesg", "[me@n1 logs]$ dmesg", "(env) me@n1:/x$ dmesg"}) {
    const Line line = parsed(text);
    EXPECT_TRUE(line.command) << text;
    EXPECT_EQ(line.host, "n1");
    EXPECT_EQ(line.message, "dmesg");
  }
}

TEST(Time, KeepsTheZoneAndRefusesImpossibleDates) {
  EXPECT_EQ(parse_stamp("2026-04-14T22:38:28+09:00").value().zone, 540);
  EXPECT_EQ(parse_stamp("Fri, 11 Feb 2022 19:20:15 -0330").value().zone, -210);
  EXPECT_FALSE(parse_stamp("2026-02-30 10:00:00"));
  EXPECT_FALSE(parse_stamp("03/04/2026 10:00:00"));  // March or April?
}

TEST(Time, AMissingYearIsTheLatestThatIsNotInTheFuture) {
  const double new_year = parse_stamp("2027-01-02 00:00").value().seconds;
  EXPECT_EQ(format_time(with_year_before(parse_stamp("Dec 31 23:00:00").value(), new_year).seconds),
            "2026-12-31T23:00:00");
  EXPECT_EQ(format_time(with_year_before(parse_stamp("Jan  1 01:00:00").value(), new_year).seconds),
            "2027-01-01T01:00:00");
}

}  // namespace
}  // namespace gpuwhy
