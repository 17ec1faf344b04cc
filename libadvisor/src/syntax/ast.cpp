#include "syntax/ast.h"

#include <array>
#include <cstddef>

namespace advisor::syntax {

std::string to_string(const Type& type) {
  std::string text = type.name;
  for (std::size_t i = 0; i < type.parameters.size(); ++i) {
    text += (i == 0 ? '(' : ',') + std::to_string(type.parameters[i]);
  }
  if (!type.parameters.empty()) text += ')';
  for (std::size_t i = 0; i < type.children.size(); ++i) {
    text += i == 0 ? '<' : ',';
    if (i < type.field_names.size()) text += type.field_names[i] + ':';
    text += to_string(type.children[i]);
  }
  if (!type.children.empty()) text += '>';
  return text;
}

const char* to_string(Operator op) {
  static constexpr std::array kSpellings{"",   "+", "-",  "*",    "/",     "div",     "%",      "||",
                                         "&",  "|", "^",  "~",    "=",     "<=>",     "<>",     "<",
                                         "<=", ">", ">=", "like", "rlike", "likeany", "likeall"};
  static_assert(kSpellings.size() == static_cast<std::size_t>(Operator::LikeAll) + 1);
  return kSpellings[static_cast<std::size_t>(op)];
}

}  // namespace advisor::syntax
