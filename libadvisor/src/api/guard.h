#pragma once

#include <functional>
#include <optional>
#include <string>

namespace advisor::api {

/// Does the work on a stack that is deep enough for the nesting limits, whatever the host's thread has, and keeps
/// exceptions from the host. Returns why the work failed, if it did.
std::optional<std::string> guarded(const std::function<void()>& work) noexcept;

}  // namespace advisor::api
