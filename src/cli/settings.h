#pragma once

#include "cli/flags.h"
#include "probe/live_rounds.h"
#include "recover/site.h"

// The flags over the config over the defaults. Each throws UsageError.
namespace gpuwhy {

/// A small file that a flag names.
std::string text_of_file(const std::string& path);
/// The built-in catalogue with a site's rules.
Catalog catalog_with(const std::vector<std::string>& rule_files);
/// The config that the flag or GPUWHY_CONFIG names, or else the node's own. It adds its names to the catalogue.
Config config_of(const CommonFlags& flags, Catalog& catalog);
Node node_of(const NodeFlags& flags, const Config& config);
Site site_of(const NodeFlags& flags, const Config& config);
/// The folder of state, which need not exist.
std::string state_of(const NodeFlags& flags, const Config& config);
/// How to reach the fleet's server: that of --server, or else the config's.
HttpOptions fleet_of(const NodeFlags& flags, const Config& config);
/// For a gpuwhy that works in another folder. An empty one stays so.
std::string whole_path(const std::string& path);
/// Those of the flags that are given, for another gpuwhy.
Arguments passed_on(const Fields& flags);
Arguments config_flags(const CommonFlags& flags);
Arguments fleet_flags(const NodeFlags& flags);
/// Throws where a node is asked for that is not this one.
void require_this_node(const std::string& asked, const Node& node, const std::string& instead);
/// The user, behind sudo too.
std::string who_asks();
LiveSources live_sources_of(const LiveFlags& flags, const Config& config);
/// A secret from its file or, with none, from that variable.
std::string secret_in(const std::string& file, const char* variable);
/// `variable` and _TOKEN or _PASSWORD hold its secret where no file does.
HttpOptions options_of(const ServerSettings& server, const std::string& variable);

}  // namespace gpuwhy
