#pragma once

#include <stdexcept>

namespace advisor::source {

/// Thrown from deep inside a step when a statement is past a limit or cannot be modelled, such as a cyclic view.
/// The statement loop catches it, and the message becomes the reason of a `not-analyzed` note.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace advisor::source
