#include <fmt/core.h>

#include "host/daemon.h"
#include "host/secrets.h"
#include "server/call.h"

namespace gpuwhy {
namespace {

WebReply me(const Call& call) {
  const Caller& caller = call.caller;
  return call.reply(to_json(TextPairs{{"role", std::string(name_of(caller.role))},
                                      {"name", caller.name},
                                      {"tenant", caller.viewer.tenant},
                                      {"node", caller.node}}));
}

WebReply tokens(const Call& call) { return call.reply(to_json(call.store()->tokens(call.selection()))); }

WebReply make(const Call& call) {
  const std::string role = call["role"];
  const std::string subject = call["for"];
  Token token{random_name(6), named<TokenRole>(role), role == "agent" ? short_host(subject) : subject, call["label"],
              call.now};
  if (role.empty()) throw Refusal(400, "give role in the query, as one of: agent, tenant, operator");
  if (token.subject.empty() && !subject.empty()) throw Refusal(400, "'" + subject + "' is not a node's name");
  if ((token.role == TokenRole::operator_) != token.subject.empty())
    throw Refusal(400, "an agent's token is `for` a node, a tenant's for a tenant, and an operator's for neither");
  if (token.role == TokenRole::tenant && std::ranges::count(call.fleet.settings.tenants, subject, &Tenant::name) == 0)
    throw Refusal(400, "the server's config has no tenant " + subject + " (server.tenants)");
  token.secret = "gpuwhy_" + random_name(24);
  call.store()->add_token(token, sha256_of(token.secret));
  log_line(fmt::format("token {} ({} {}) was made by {}", token.id, role, token.subject, call.caller.key));
  return call.reply(to_json(token));
}

WebReply revoke(const Call& call) {
  const auto store = call.store();
  std::optional<Token> token;
  store->database().transaction([&] {
    store->database().exclude_others();
    token = store->revoke(call["id"], call.now);
    // An operator who came through the proxy needs none.
    if (!call.caller.key.starts_with("user ") && store->count_operator_tokens() == 0)
      throw Refusal(409, "that is the last operator's token: make another first");
  });
  if (!token) throw Refusal(404, "there is no such token");
  log_line(fmt::format("token {} was revoked by {}", token->id, call.caller.key));
  return call.reply(to_json(*token));
}

}  // namespace

Handlers token_routes() { return {{"me", me}, {"tokens", tokens}, {"makeToken", make}, {"revokeToken", revoke}}; }

}  // namespace gpuwhy
