#include "api/guard.h"

#include <pthread.h>

#include <cstddef>
#include <exception>
#include <new>

namespace advisor::api {
namespace {

constexpr std::size_t kStackBytes = std::size_t{8} << 20;

struct Task {
  const std::function<void()>& work;
  std::optional<std::string> failure;
};

void* perform(void* argument) {
  Task& task = *static_cast<Task*>(argument);
  try {
    task.work();
  } catch (const std::bad_alloc&) {
    task.failure = "out of memory";
  } catch (const std::exception& error) {
    task.failure = error.what();
  } catch (...) {
    task.failure = "a callback of the host threw";
  }
  return nullptr;
}

}  // namespace

std::optional<std::string> guarded(const std::function<void()>& work) noexcept {
  Task task{work};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, perform, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0) return "out of threads";
  pthread_join(thread, nullptr);
  return task.failure;
}

}  // namespace advisor::api
