#include "read/line.h"

#include <array>

namespace gpuwhy {
namespace {

// Each prefix reader gets a copy of the cursor, and may write to the line only once it is sure.
using Prefix = bool (*)(Cursor&, Line&);

constexpr bool in_host(char c) { return is_alnum(c) || c == '-' || c == '.' || c == '_'; }

bool is_level(std::string_view word) {
  static constexpr std::array<std::string_view, 9> kLevels{"INFO", "WARNING", "WARN",    "ERROR", "DEBUG",
                                                           "info", "error",   "warning", "debug"};
  return has(kLevels, word);
}

bool is_source_place(std::string_view text) {
  const auto dot = text.find(".py:");
  return !contains(text, " ") && (dot != std::string_view::npos || contains(text, ".cpp:") || contains(text, ".go:"));
}

/// "python[123]: " or "kernel: ".
bool system_tag(Cursor& at, Line& line) {
  const auto tag = at.take_while([](char c) { return in_host(c) || c == '/' || c == '@' || c == '(' || c == ')'; });
  if (at.eat("[") && !(at.digits() && at.eat("]"))) return false;
  if (tag.empty() || !at.eat(":") || !(at.done() || is_blank(at.peek()))) return false;
  line.system = true;
  return true;
}

/// What syslog and journalctl put after the time: "host kernel: ", or RFC 5424's "host kernel - - - ".
bool system_header(Cursor& at, Line& line) {
  at.blanks();
  const auto host = at.take_while(in_host);
  // In an ISO dmesg the message follows at once, and "nvme 0000:02:00.0: " is no host and tag.
  if (host.size() < 2 || is_level(host) || !at.eat(" ")) return false;
  if (!at.eat("kernel - - - ") && !system_tag(at, line)) return false;
  line.system = true;
  if (host != "localhost") line.host = host;
  return true;
}

bool timestamp(Cursor& at, Line& line) {
  const auto before = at.rest();
  const auto stamp = take_stamp(at);
  if (!stamp) return false;
  const bool iso_dmesg = stamp->zone && before.size() > 19 && before[19] == ',';
  at.eat(":");
  // A time that a comma or a bare tab follows is the first cell of a table.
  if (!at.done() && at.peek() != ' ' &&
      !(at.peek() == '\t' && is_level(Cursor(at.rest().substr(1)).take_while(in_word)))) {
    return false;
  }
  if (!line.stamp) line.stamp = stamp;
  line.system = line.system || iso_dmesg;
  const bool may_be_syslog =
      !iso_dmesg && (!stamp->has_year || stamp->zone || contains(at.rest().substr(0, 80), " kernel: "));
  if (Cursor header = at; may_be_syslog && system_header(header, line)) at = header;
  return true;
}

/// A journal line whose month is in another language: its host is still known.
bool foreign_timestamp(Cursor& at, Line& line) {
  if (at.take_while(in_word).size() > 12 || at.blanks() == 0 || !at.digits(1, 2) || !take_time_of(at, 1, 1))
    return false;
  return system_header(at, line);
}

/// "E1123 05:58:08.631": the month is not always padded.
std::optional<Stamp> glog_stamp(Cursor& at) {
  if (!(at.eat("I") || at.eat("W") || at.eat("E"))) return std::nullopt;
  const auto date = at.digits(3, 4);
  return date ? take_time_of(at, *date / 100, *date % 100) : std::nullopt;
}

bool glog(Cursor& at, Line& line) {
  const auto stamp = glog_stamp(at);
  if (!stamp || !at.until("]", 200)) return false;
  if (!line.stamp) line.stamp = stamp;
  return true;
}

/// "INFO ", "- INFO - " and vLLM's "ERROR 03-03 19:38:29 ".
bool level(Cursor& at, Line& line) {
  const bool dashed = at.eat("- ");
  const auto word = at.take_while(is_upper);
  if (!is_level(word) || !is_blank(at.peek())) return false;
  if (dashed) at.eat(" -");
  Cursor dated = at;
  const auto month = dated.eat(" ") ? dated.digits(2, 2) : std::nullopt;
  const auto day = month && dated.eat("-") ? dated.digits(2, 2) : std::nullopt;
  if (const auto stamp = day ? take_time_of(dated, *month, *day) : std::nullopt) {
    if (!line.stamp) line.stamp = stamp;
    at = dated;
    if (dated.eat(" ") && is_source_place(dated.take_while(in_word))) at = dated;
  }
  return true;
}

bool bracketed_time(Cursor inside, Line& line) {
  inside.blanks();
  Cursor number = inside;
  const bool relative = number.eat("+");
  if (const auto seconds = number.digits(); seconds && number.eat(".")) {
    const double uptime = *seconds + number.fraction();
    if (!number.done()) return false;
    if (!relative) line.uptime = uptime;
    return line.system = true;
  }
  const bool ctime = is_upper(inside.peek()) && is_upper(inside.peek(4));
  auto stamp = take_stamp(inside);
  if (!stamp) stamp = glog_stamp(inside);
  if (!stamp) return false;
  if (!line.stamp) line.stamp = stamp;
  line.system = line.system || ctime;
  return true;
}

/// A program's name before its clock: "[titan] 2026-03-04 03:12:41".
bool tags_a_clock(std::string_view tag, Cursor after) {
  return std::ranges::all_of(tag, is_letter) && after.eat(" ") && is_digit(after.peek()) && take_stamp(after);
}

bool bracket(Cursor& at, Line& line) {
  const auto inside = at.eat("[") ? at.until("]", 160) : std::nullopt;
  if (!inside) return false;
  Cursor in(*inside);
  if (const auto rank = in.eat("rank") ? in.digits() : std::nullopt; rank && in.done()) {
    line.rank = rank;
  } else if (at.eat("<stdout>") || at.eat("<stderr>")) {
    line.rank = to_int(split(*inside, ",").back());
  } else if (!bracketed_time(Cursor(*inside), line) && !is_level(*inside) && !tags_a_clock(*inside, at) &&
             !inside->starts_with("default") && !inside->starts_with("pod/") &&
             !is_source_place(inside->substr(inside->rfind(' ') + 1))) {
    return false;
  }
  at.eat(":");
  return true;
}

/// Ray's and vLLM's "(Worker_TP1 pid=123, ip=10.0.0.1) ".
bool worker(Cursor& at, Line& line) {
  const auto inside = at.eat("(") ? at.until(")", 160) : std::nullopt;
  if (!inside) return false;
  const auto number_after = [&](std::string_view key) {
    Cursor in(*inside);
    return in.until(key, inside->size()) ? in.digits() : std::nullopt;
  };
  const auto pid = number_after("pid=");
  if (!pid) return false;
  line.pid = pid;
  if (!line.rank && !contains(*inside, "_PP") && !contains(*inside, "_DP")) line.rank = number_after("Worker_TP");
  if (!line.rank) line.rank = number_after("rank=");
  if (Cursor in(*inside); in.until("ip=", inside->size())) line.host = in.take_while(in_host);
  return true;
}

/// NCCL's "host:pid:tid [device] ".
bool nccl(Cursor& at, Line& line) {
  const auto host = at.take_while(in_host);
  const auto pid = at.eat(":") ? at.digits() : std::nullopt;
  if (!pid || !at.eat(":") || !at.digits() || !at.eat(" [") || !at.until("]", 4)) return false;
  line.host = host;
  line.pid = pid;
  return true;
}

/// The marks of dmesg -r, dmesg -x, Talos, /dev/kmsg and a bare "kernel:".
bool kernel_mark(Cursor& at, Line& line) {
  if (at.eat("<")) {
    if (!at.digits(1, 3) || !at.eat(">")) return false;
    at.eat("1 ");
  } else if (at.eat("kern")) {
    if (!at.eat("el:") && !(at.until(":", 4) && at.until(":", 10))) return false;
  } else {
    if (!at.digits(1, 3) || !at.eat(",") || !at.digits() || !at.eat(",")) return false;
    const auto micros = to_integer(at.take_while(is_digit));
    if (!micros || !at.eat(",") || !at.until(";", 40)) return false;
    line.uptime = static_cast<double>(*micros) / 1e6;
  }
  return line.system = true;
}

bool task_label(Cursor& at, Line& line) {
  const auto task = at.digits(1, 6);
  if (!task || line.task || line.system || !at.eat(":") || !(at.done() || is_blank(at.peek()))) return false;
  line.task = task;
  return true;
}

bool is_device_name(std::string_view name) {
  static constexpr std::array<std::string_view, 16> kDevices{"GPU", "eth",  "ib",     "ibp",    "ibs", "ens",
                                                             "enp", "eno",  "bond",   "docker", "IPv", "python",
                                                             "mlx", "nvme", "nvidia", "rank"};
  return has(kDevices, Cursor(name).take_while(is_letter));
}

/// The host that pdsh, clush or DeepSpeed put first, and Ansible's "failed: [host] (item=".
bool host_label(Cursor& at, Line& line) {
  if (line.system || !line.host.empty() || line.stamp || line.rank || line.pid) return false;
  const auto name = at.take_while(in_host);
  if (at.peek() != ':') return false;
  if ((name == "failed" || name == "changed" || name == "ok") && at.eat(": [")) {
    const auto host = at.until("] ", 80);
    if (!host || !at.until("(item=", 12)) return false;
    line.host = *host;
    return true;
  }
  const bool numbered = std::any_of(name.begin(), name.end(), is_digit);
  if (!numbered || is_device_name(name) || contains(name, "Error") || !at.eat(": ")) return false;
  line.host = name;
  return true;
}

/// What says nothing of the writer: quote marks, a container runtime's stream, grep's file name, Compose's service.
bool wrapper(Cursor& at, Line& line) {
  if (at.eat("> ") || at.eat("stdout F") || at.eat("stderr F") || at.eat("stdout P") || at.eat("stderr P")) return true;
  if (at.eat("message repeated ")) {
    const auto repeats = at.digits();
    if (!repeats || !at.eat(" times: [")) return false;
    line.repeats = *repeats;
    return true;
  }
  const auto name = at.take_while([](char c) { return in_host(c) || c == '/'; });
  if (name.empty() || line.system) return false;
  if (at.eat(":")) {
    if (Cursor numbered = at; numbered.digits() && numbered.eat(":")) at = numbered;
    Cursor next = at;
    return take_stamp(next) || (at.peek() == '[' && contains(name, "/"));
  }
  return name.size() > 2 && is_digit(name.back()) && has(std::string_view("-_"), name[name.size() - 2]) &&
         at.blanks() > 0 && at.eat("| ");
}

/// A progress bar after which other text began on the same line.
bool unfinished_bar(Cursor& at, Line& /*line*/) {
  if (!at.until("%|", 100) || !at.until(" [", 400) || !at.until("]", 300)) return false;
  return !trim(at.rest()).empty();
}

/// "user@host:~$ ", "[root@host dir]# ", "(env) $ ".
bool prompt(Cursor& at, Line& line) {
  const bool labelled = at.eat("(") && at.until(") ", 40);
  std::string_view host;
  if (!at.eat("$ ") && !(labelled && at.eat("# "))) {
    at.eat("[");
    if (at.take_while(in_host).empty() || !at.eat("@")) return false;
    host = at.take_while(in_host);
    at.eat(" ");
    at.take_while([](char c) { return in_word(c) && c != '$' && c != '#'; });
    at.eat(" ");
    if (host.empty() || !(at.eat("$") || at.eat("#"))) return false;
    line.host = host;
  }
  return line.command = true;
}

}  // namespace

std::string plain_text(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  Cursor at(text);
  while (const auto before = at.until("\x1b[", text.size())) {
    plain += *before;
    at.take_while([](char c) { return is_digit(c) || c == ';' || c == '?'; });
    if (is_letter(at.peek())) at.take(1);
  }
  plain += at.rest();
  std::size_t size = 0;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const bool no_break = plain[i] == '\xc2' && plain[i + 1] == '\xa0';
    plain[size++] = no_break ? ' ' : plain[i];
    if (no_break) ++i;
  }
  plain.resize(size);
  return plain;
}

Line parse_line(std::string_view text, std::int64_t number) {
  static constexpr std::array<Prefix, 13> kPrefixes{bracket, timestamp,         nccl,          worker,     glog,
                                                    level,   kernel_mark,       task_label,    host_label, wrapper,
                                                    prompt,  foreign_timestamp, unfinished_bar};
  constexpr int kMostPrefixes = 16;
  Line line{.number = number, .text = text};
  Cursor at(text);
  line.indent = at.blanks();
  for (int i = 0; i < kMostPrefixes && !line.command && !at.done(); ++i) {
    const auto strips = [&](Prefix prefix) {
      Cursor attempt = at;
      if (!prefix(attempt, line)) return false;
      at = attempt;
      return true;
    };
    if (std::none_of(kPrefixes.begin(), kPrefixes.end(), strips)) break;
    at.eat(" ");
    line.indent = at.blanks();
  }
  line.message = trim(at.rest());
  return line;
}

Line parse_line(const Prefixes& /*prefixes*/, std::string_view text, std::int64_t number) {
  return parse_line(text, number);
}

}  // namespace gpuwhy
