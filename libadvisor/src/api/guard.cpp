#include "api/guard.h"

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>

namespace advisor::api {
namespace {

constexpr std::size_t kStackBytes = std::size_t{8} << 20;
constexpr std::size_t kEnoughStackBytes = std::size_t{7} << 20;

struct Stack {
  std::uintptr_t bottom = 0;
  std::size_t bytes = 0;
};

Stack stack_of_thread() {
  void* bottom = nullptr;
  std::size_t bytes = 0;
#ifdef __linux__
  if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &bottom, &bytes);
    pthread_attr_destroy(&attributes);
  }
#endif
  return {reinterpret_cast<std::uintptr_t>(bottom), bytes};
}

/// False too for a caller that runs on a fiber, outside its thread's stack.
bool has_enough_stack() {
  thread_local const Stack stack = stack_of_thread();
  const std::size_t left = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - stack.bottom;
  return left >= kEnoughStackBytes && left <= stack.bytes;
}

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
  if (has_enough_stack()) {
    perform(&task);
    return task.failure;
  }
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
