#include "mcp/toolbox.h"

#include <fmt/core.h>

#include <functional>

#include "host/files.h"
#include "model/confined_child.h"
#include "model/text.h"

namespace gpuwhy {
namespace {

namespace fs = std::filesystem;
using Ordered = nlohmann::ordered_json;  // A report has its verdict first.

constexpr std::size_t kLargestResult = 32 << 10;
constexpr double kMebibytes = 4096;
constexpr double kSeconds = 150;
constexpr std::size_t kLongestText = 4096;

void check_arguments(const Json& schema, const Json& arguments) {
  if (!arguments.is_object()) throw std::runtime_error("the arguments are not an object");
  for (const Json& name : at(schema, {"required"})) {
    if (at(arguments, {text_of(name).c_str()}).is_null()) throw std::runtime_error(text_of(name) + " is missing");
  }
  const auto is_text = [](const Json& value) {
    return value.is_string() && text_of(value).size() <= kLongestText && text_of(value).find('\0') == std::string::npos;
  };
  for (const auto& given : arguments.items()) {
    const Json& value = given.value();
    const std::string type = text_of(at(schema, {"properties", given.key().c_str(), "type"}));
    if (type.empty()) throw std::runtime_error("there is no argument " + given.key());
    // Assistants give the number of a job or a GPU either way.
    const bool fits = value.is_null() || (type == "array" ? value.is_array() && std::ranges::all_of(value, is_text)
                                                          : is_text(value) || value.is_number());
    if (!fits)
      throw std::runtime_error(fmt::format("{} is not {} of {} bytes at most", given.key(),
                                           type == "array" ? "a list of paths" : "a short " + type, kLongestText));
  }
}

/// The place in a list of so many items that matters most.
using Focus = std::function<std::size_t(const Ordered& list)>;

/// A history is read from its end, and a passage around the line that was asked for.
Focus focus_of(const std::string& tool, const Json& arguments) {
  return [tool, line = leading_number(text_of(at(arguments, {"line"})))](const Ordered& list) -> std::size_t {
    if (tool != "evidence_lines") return tool == "history" ? list.size() : 0;
    return static_cast<std::size_t>(
        std::ranges::count_if(list, [&](const Ordered& it) { return it.value("line", 0.0) < line; }));
  };
}

/// Shortens each list to so many items, and each text but a summary in proportion.
void shorten(Ordered& value, std::size_t items, const Focus& focus) {
  if (value.is_string() && value.get<std::string>().size() > 400 + 100 * items)
    value = printable(value.get<std::string>().substr(0, 400 + 100 * items)) + "…";
  if (value.is_array() && value.size() > items) {
    const std::size_t first = std::min(std::max(focus(value), items / 2) - items / 2, value.size() - items);
    value.erase(value.begin() + static_cast<std::ptrdiff_t>(first + items), value.end());
    value.erase(value.begin(), value.begin() + static_cast<std::ptrdiff_t>(first));
  }
  if (!value.is_structured()) return;
  for (const auto& inner : value.items()) {
    if (inner.key() != "summary") shorten(inner.value(), items, focus);
  }
}

Ordered bounded(Ordered result, const Focus& focus) {
  for (std::size_t items = 128; result.dump().size() > kLargestResult && items > 0; items /= 2) {
    shorten(result, items, focus);
    result["truncated"] = true;
  }
  return result;
}

Json content_of(const std::string& text) { return Json::array({{{"type", "text"}, {"text", text}}}); }

}  // namespace

Toolbox::Toolbox(McpSettings settings) : settings_(std::move(settings)), tools_(Json::parse(kMcpTools)) {
  for (const auto& folder : settings_.folders) {
    if (std::error_code error; !fs::is_directory(folder, error)) throw std::runtime_error(folder + " is no folder");
    folders_.push_back(fs::canonical(folder));
  }
  if (!folders_.empty()) fs::current_path(folders_.front());
  for (Json& tool : tools_)
    tool["annotations"] = {{"readOnlyHint", true}, {"destructiveHint", false}, {"openWorldHint", false}};
}

std::string Toolbox::checked(const std::string& path) const {
  std::string argument = path.starts_with('-') || path.empty() ? "./" + path : path;
  const auto check = [&](const std::string& file) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(file), error);
    const auto is_above = [&](const fs::path& folder) {
      return std::mismatch(folder.begin(), folder.end(), real.begin(), real.end()).first == folder.end();
    };
    if (error || std::ranges::none_of(folders_, is_above)) {
      std::vector<std::string> names(folders_.begin(), folders_.end());
      throw std::runtime_error(
          file + " is outside the folders that gpuwhy mcp was given: " + (names.empty() ? "none" : list_of(names)));
    }
    if (fs::exists(real, error) && !fs::is_regular_file(real, error) && !fs::is_directory(real, error))
      throw std::runtime_error(file + " is not a plain file");
  };
  check(argument);
  for (const FileEntry& file : list_files({argument})) check(file.path);
  return argument;
}

/// A report names a file in an archive as if that were a folder.
std::string Toolbox::holder_of(const std::string& file) const {
  fs::path path = file;
  for (std::error_code error; path.has_relative_path() && !fs::is_regular_file(path, error);) path = path.parent_path();
  if (path.has_relative_path()) return checked(path.string());
  throw std::runtime_error("there is no file " + checked(file) +
                           " here; for one that a server has, give the id of its diagnosis");
}

Arguments Toolbox::command_for(const std::string& name, Json arguments) const {
  const auto take = [&](const char* key) {
    std::string value = text_of(at(arguments, {key}));
    arguments.erase(key);
    return value;
  };
  const Json given_all = arguments;
  for (const auto& given : given_all.items()) {
    // NOLINTNEXTLINE(readability-container-size-empty): no JSON string is empty().
    if (given.value().is_null() || given.value() == "") arguments.erase(given.key());
  }
  Arguments paths;
  for (const Json& path : at(arguments, {"paths"})) paths.push_back(checked(text_of(path)));
  arguments.erase("paths");
  if (name == "explain") return {"explain", "--", take("what")};
  if (name == "evidence_lines" && !arguments.contains("diagnosis")) paths = {holder_of(text_of(arguments["file"]))};

  // Files are read here, so that no tool stores anything on the server.
  const bool remote = paths.empty() && !settings_.fleet_flags.empty();
  const bool of_metrics =
      name == "waste" || name == "query_series" || (name == "diagnose" && !settings_.metric_flags.empty());
  const bool of_history = !remote && (name == "history" || arguments.contains("incident"));
  const bool of_node = paths.empty() && !remote && !of_history && !of_metrics;
  if (paths.empty() && !remote && of_metrics && settings_.metric_flags.empty())
    throw std::runtime_error("give paths: gpuwhy mcp was started with no --prometheus or --server");
  if (of_node && (!settings_.live || arguments.contains("diagnosis")))
    throw std::runtime_error(
        "give paths: gpuwhy mcp was started with no --server, and " +
        std::string(settings_.live ? "that id is a server's" : "without --live, which lets it examine this node"));
  if (remote && name == "diagnose" && !arguments.contains("job") && !arguments.contains("node") &&
      !arguments.contains("incident"))
    throw std::runtime_error("give paths, or a job, a node or an incident");
  if (!paths.empty() && arguments.contains("incident"))
    throw std::runtime_error("give paths or an incident, and not both");

  Arguments command{name, "--format=json"};
  if (name == "evidence_lines" || name == "query_series")
    command = {"work", name == "query_series" ? "series" : "lines"};
  if (name == "plan_recovery" && remote) command = {"work", "plan"};
  if (name == "plan_recovery" && !remote) {
    const std::string gpu = take("gpu");
    if (gpu.empty() || !is_alnum(gpu.front())) throw std::runtime_error("gpu is an index, a UUID or a PCI address");
    command = {"recover", gpu, "--format=json"};
    for (auto& path : paths) path.insert(0, "--from=");
  }
  for (const auto& given : arguments.items()) {
    if (!text_of(given.value()).empty()) command.push_back(fmt::format("--{}={}", given.key(), text_of(given.value())));
  }
  const auto add = [&](bool wanted, const Arguments& more) {
    if (wanted) command.insert(command.end(), more.begin(), more.end());
  };
  add(true, settings_.flags);
  add(remote, settings_.fleet_flags);
  add(of_node, settings_.node_flags);
  add(!remote, settings_.rule_flags);
  add(of_node || of_history, settings_.state_flags);
  add(of_metrics && !remote && !of_history && paths.empty(), settings_.metric_flags);
  add(true, paths);
  return command;
}

std::optional<Json> Toolbox::call(const std::string& name, const Json& arguments) const try {
  const auto tool = std::ranges::find_if(tools_, [&](const Json& known) { return known.at("name") == name; });
  if (tool == tools_.end()) return std::nullopt;
  check_arguments(tool->at("inputSchema"), arguments);
  Arguments command = confined(kMebibytes, kSeconds);
  for (auto& word : command_for(name, arguments)) command.push_back(std::move(word));
  const auto output = run_program(command, kSeconds);
  if (output.out.empty())
    throw std::runtime_error(output.complaint.empty() ? "it could not be done within the limits of time and memory"
                                                      : output.complaint);
  const std::string result = bounded(name == "explain" ? Ordered{{"known", output.succeeded}, {"text", output.out}}
                                                       : Ordered::parse(output.out),
                                     focus_of(name, arguments))
                                 .dump();
  return Json{{"content", content_of(result)}, {"structuredContent", Json::parse(result)}, {"isError", false}};
} catch (const std::exception& error) {
  return Json{{"content", content_of(printable(error.what()))}, {"isError", true}};
}

}  // namespace gpuwhy
