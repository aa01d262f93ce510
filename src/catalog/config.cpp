#include "catalog/config.h"

#include "catalog/vocabulary.h"
#include "catalog/yaml_entry.h"

namespace gpuwhy {

Config load_config(const CatalogFile& file, Catalog& catalog) {
  Config config;
  Entry top = Entry::open(file, kConfigVersion);
  top.read("zone", config.zone);
  top.within("prometheus", [&](Entry& entry) {
    ServerSettings& server = config.prometheus;
    entry.read("url", server.url);
    entry.read("token_file", server.token_file);
    entry.read("user", server.user);
    entry.read("password_file", server.password_file);
    entry.read("ca_file", server.ca_file);
    entry.read("tenant", server.tenant);
    entry.read("tenant_header", server.tenant_header);
    entry.read("timeout", server.timeout);
  });
  top.within("prices", [&](Entry& entry) {
    Prices& prices = config.prices;
    entry.read("currency", prices.currency);
    entry.read("default", prices.usual);
    entry.read("models", prices.by_model);
    if (!is_price(prices.usual.value_or(0))) entry.fail_at("default", "a price is a number from 0 to a million");
    for (const auto& model : prices.by_model) {
      if (!is_price(model.second)) entry.fail_at("models", "a price is a number from 0 to a million");
    }
  });
  read_vocabulary(top, catalog, true);
  top.refuse_other_keys();
  return config;
}

}  // namespace gpuwhy
