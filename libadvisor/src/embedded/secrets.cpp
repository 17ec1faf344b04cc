#include "embedded/secrets.h"

#include <algorithm>

#include "source/ascii.h"

namespace advisor::embedded {
namespace {

/// The end of the value that starts there, with its quotes.
std::size_t end_of_value(std::string_view text, std::size_t at) {
  const bool quoted = at < text.size() && (text[at] == '"' || text[at] == '\'');
  const std::string stops = quoted ? std::string{text[at], '\n'} : " \t\r\n;,&<)\"'";
  return std::min(text.find_first_of(stops, at + (quoted ? 1 : 0)), text.size());
}

}  // namespace

bool is_named_like_secret(std::string_view name) {
  std::string words = "_";
  for (const char c : name) words += source::is_word(c) ? source::lower(c) : '_';
  return source::holds_any(words + "_",
                           {"passw",       "passphrase", "secret",     "token",       "credential",  "pwd",
                            "_pw_",        "_pass_",     "_salt_",     "_auth_",      "apikey",      "api_key",
                            "accesskey",   "access_key", "privatekey", "private_key", "account_key", "encryption_key",
                            "signing_key", "aes_key",    "hmac_key",   "mask_key",    "app_key",     "appkey"});
}

std::string mask_secrets(std::string_view text) {
  std::string masked(text);
  const auto mask = [&](std::size_t begin, std::size_t end) {
    if (begin < end && text[begin] != '$' && text[begin] != '{')
      std::replace_if(masked.begin() + begin, masked.begin() + end, [](char c) { return (c & 0x80) == 0; }, '*');
  };
  for (std::size_t at = text.find("://"); at != std::string_view::npos; at = text.find("://", at + 1)) {
    const std::size_t end = std::min(text.find_first_of("/ \t\r\n\"'", at + 3), text.size());
    const std::string_view authority = text.substr(at + 3, end - at - 3);
    const std::size_t colon = authority.find(':');
    const std::size_t host = authority.rfind('@');
    if (colon < host && host != std::string_view::npos && authority.find(';') > host)
      mask(at + 4 + colon, at + 3 + host);
  }
  const auto in_name = [](char c) { return source::is_word(c) || c == '.' || c == '-'; };
  const auto skip = [&](std::size_t at, std::string_view bytes) {
    return std::min(text.find_first_not_of(bytes, at), text.size());
  };
  bool takes_password = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view name{text.begin() + at, std::find_if_not(text.begin() + at, text.end(), in_name)};
    if (name.empty()) {
      if (text[at] == '\n' && (at == 0 || text[at - 1] != '\\')) takes_password = false;
      ++at;
      continue;
    }
    takes_password |= source::iequals(name, "beeline") || name == "sshpass";
    at += name.size();
    const std::size_t sign = skip(at, " \"'");
    const bool assigns = sign < text.size() && (text[sign] == '=' || (text[sign] == ':' && sign > at));
    if (!(assigns && is_named_like_secret(name)) && !(takes_password && name == "-p")) continue;
    at = assigns ? skip(sign + 1, " ") : skip(skip(at, "\"'"), ", ");
    const std::size_t end = end_of_value(text, at);
    mask(std::min(skip(at, "\"'"), end), end);
    at = end;
  }
  return masked;
}

}  // namespace advisor::embedded
