#include "script/readable.h"

#include "script/expand.h"

namespace advisor::script {

std::optional<std::string> why_unreadable(std::string_view file) {
  if (file.size() > kMaxScriptBytes) return "the file is larger than the limit of 16 MB";
  // A script may hold a few control characters, as delimiters in strings.
  const std::string_view head = file.substr(0, 8000);
  std::ptrdiff_t control = 0;
  for (const unsigned char c : head) control += c < '\t' || (c > '\r' && c < ' ') ? 1 : 0;
  if (control > 4 && control * 20 > std::ssize(head)) return "the file is not text";
  return std::nullopt;
}

}  // namespace advisor::script
