#include "report/fleet_parts.h"

#include <fmt/format.h>

#include "report/phrases.h"

namespace gpuwhy::html {
namespace {

std::string url_text(std::string_view text) {
  std::string safe;
  for (const char c : text)
    safe +=
        is_alnum(c) || c == '-' || c == '_' ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return safe;
}

}  // namespace

std::string link(std::string_view place, const std::string& name, std::string_view text) {
  return name.empty() ? escaped(text)
                      : fmt::format(R"(<a href="#/{}{}">{}</a>)", escaped(place), url_text(name), escaped(text));
}

std::string node_link(const std::string& node) {
  return fmt::format(
      R"(<span class="name">{}</span>)",
      node.empty() ? "" : fmt::format(R"(<a class="staff" href="#/nodes/{}">{}</a>)", url_text(node), escaped(node)));
}

std::string gpu_link(const Subject& gpu) {
  return gpu.names_gpu() ? R"(<span class="name">)" + link("history?gpu=", gpu.uuid, gpu_name(gpu)) + "</span>" : "";
}

std::string job_link(const Workload& work) { return link("jobs/", work.id(), work.name()); }

std::string moment(std::optional<double> time) {
  return time ? fmt::format(R"(<time datetime="{0}Z" title="{1} UTC">{1} UTC</time>)", format_time(*time),
                            second_of(*time))
              : "";
}

std::string badge(const std::string& owner, const std::string& cause) {
  const Finding finding{.cause = CauseName(cause), .owner = parse_name<Owner>(owner).value_or(Owner::unknown)};
  return element("span", fmt::format("badge {}", name_of(finding.owner)), badge_of(finding));
}

std::string heading(std::string_view title, const Cells& facts, const std::string& before) {
  return fmt::format(R"(<header>{}{}</header><p class="dim">{}</p>)", before, element("h1", "", title),
                     facts_line(facts));
}

std::string table(const Cells& heads, const std::vector<Cells>& rows, std::string_view otherwise) {
  if (rows.empty()) return element("p", "empty", otherwise);
  const auto style = [&](std::size_t column) { return heads[column].starts_with('#') ? R"( class="figure")" : ""; };
  std::vector<std::size_t> filled;
  for (std::size_t i = 0; i < heads.size(); ++i) {
    if (std::ranges::any_of(rows, [&](const Cells& row) { return !row[i].empty(); })) filled.push_back(i);
  }
  std::string text = R"(<div class="list"><table><thead><tr>)";
  for (const std::size_t i : filled)
    text += fmt::format(R"(<th scope="col"{}>{}</th>)", style(i),
                        escaped(heads[i].substr(heads[i].starts_with('#') ? 1 : 0)));
  text += "</tr></thead><tbody>\n";
  for (const Cells& row : rows) {
    text += "<tr>";
    for (const std::size_t i : filled) text += fmt::format("<td{}>{}</td>", style(i), row[i]);
    text += "</tr>\n";
  }
  return text + "</tbody></table></div>\n";
}

std::string more(const std::string& next) {
  return next.empty() ? "" : fmt::format(R"(<p><a href="#" data-after="{}">Next page</a></p>)", escaped(next));
}

std::string incidents_table(const std::vector<PastIncident>& incidents, std::string_view otherwise) {
  return table({"State", "Whose", "What", "Node", "Hit", "Since"},
               rows_of(incidents,
                       [](const PastIncident& it) -> Cells {
                         const std::string state = it.closed ? "cleared" : (it.severity == "page" ? "page" : "ticket");
                         return {element("span", "state " + state, state),
                                 badge(it.owner, it.cause),
                                 link("incidents/", it.id, it.summary),
                                 node_link(it.subject.node),
                                 job_link(it.workload),
                                 moment(it.opened)};
                       }),
               otherwise);
}

std::string jobs_table(const std::vector<FleetJob>& jobs, std::string_view otherwise) {
  return table({"Job", "User", "State", "Whose", "Verdict", "#Nodes", "Ended"},
               rows_of(jobs,
                       [](const FleetJob& it) -> Cells {
                         return {link("jobs/", it.name, it.name) + ' ' + element("span", "dim", it.title),
                                 escaped(it.user) + ' ' + element("span", "dim", it.account),
                                 element("span", "name", lower(it.state)),
                                 it.diagnosis.empty() ? "" : badge(it.owner, it.cause),
                                 it.is_pending() ? element("span", "dim", "Asking its nodes…") : escaped(it.summary),
                                 std::to_string(it.nodes.size()),
                                 moment(it.ended)};
                       }),
               otherwise);
}

}  // namespace gpuwhy::html
