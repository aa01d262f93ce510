#pragma once

#include "model/fleet.h"
#include "report/render.h"

// What the server answers with: JSON for programs, and a fragment of HTML for its page.
namespace gpuwhy {

struct Overview {
  Glance glance;
  const Review& review;
};

struct NodeView {
  FleetNode node;
  Listing<PastIncident> incidents;
  Listing<FleetJob> jobs;
};

struct JobView {
  FleetJob job;
  Listing<PastIncident> incidents;
  std::string report;  ///< As a fragment.
};

struct IncidentView {
  PastIncident incident;
  std::string diagnosis;
  std::string report;
};

/// The page of one of a review's lists.
template <class Item>
struct Reviewed {
  const Review& review;
  Listing<Item> listing;
};

/// Some lines of a file.
struct Passage {
  std::string file;
  std::int64_t first = 0;
  std::vector<std::string> lines;
};

/// The series that were asked for, and the fields that there are.
struct SeriesList {
  std::vector<Series> series;
  std::size_t total = 0;
  std::vector<std::string> fields;
  std::vector<Input> inputs;
};

/// An object of texts, of which the empty ones are null.
std::string to_json(const TextPairs& fields);
std::string to_json(const Overview& it);
std::string to_json(const NodeView& it);
std::string to_json(const JobView& it);
std::string to_json(const IncidentView& it);
std::string to_json(const Token& it);
std::string to_json(const Listing<FleetNode>& it);
std::string to_json(const Listing<FleetJob>& it);
std::string to_json(const Listing<PastIncident>& it);
std::string to_json(const Listing<PastEvent>& it);
std::string to_json(const Listing<Diagnosis>& it);
std::string to_json(const Listing<Token>& it);
std::string to_json(const Reviewed<Insight>& it);
std::string to_json(const Reviewed<Replacement>& it);
std::string to_json(const Reviewed<Downtime>& it);
std::string to_json(const Passage& it);
std::string to_json(const SeriesList& it);

std::string to_fragment(const Overview& it);
std::string to_fragment(const NodeView& it);
std::string to_fragment(const JobView& it);
std::string to_fragment(const IncidentView& it);
std::string to_fragment(const HistoryView& found);
std::string to_fragment(const Listing<FleetNode>& it);
std::string to_fragment(const Listing<FleetJob>& it);
std::string to_fragment(const Listing<PastIncident>& it);
std::string to_fragment(const Listing<Diagnosis>& it);
std::string to_fragment(const Reviewed<Insight>& it);
std::string to_fragment(const Reviewed<Replacement>& it);
std::string to_fragment(const Reviewed<Downtime>& it);

/// The sign-in page, which holds no data and then fetches the fragments.
struct FleetPage {
  std::string html;
  std::string script;  ///< The only one in it.
};
FleetPage fleet_page();

}  // namespace gpuwhy
