#pragma once

#include <cstddef>
#include <mutex>
#include <span>
#include <tuple>
#include <type_traits>

#include <CL/cl_icd.h>
#include <pthread.h>

#include "core/trace/layer/functions.hpp"

// Each part of the layer is a wrapper: a function that is given the dispatch table beneath it, and
// puts its own hooks in the place of some entries.
namespace clferry::layer {

namespace format = trace::format;
using format::Action;
using Table = cl_icd_dispatch;

/// The one T of the process. It is never destroyed, since a program may call OpenCL as it exits.
template <class T, class Owner = void>
T& shared() {
  static T& one = *new T();
  return one;
}

/// Guards all of the layer's tables. Nothing calls the driver, the program or the dynamic linker
/// meanwhile, since each of them may be waiting for a thread that wants this lock.
class Lock {
 public:
  Lock() : held_(shared<std::mutex>()) {}

 private:
  std::scoped_lock<std::mutex> held_;
};

/// The layer opens files, which would make an OpenCL call a place where a thread can be cancelled.
class Uncancelled {
 public:
  Uncancelled() {
    if ((*depth_)++ == 0) pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before_);
  }
  ~Uncancelled() {
    if (--*depth_ == 0) pthread_setcancelstate(before_, nullptr);
  }
  Uncancelled(const Uncancelled&) = delete;
  Uncancelled& operator=(const Uncancelled&) = delete;

 private:
  /// A call passes through several wrappers, and only the first need pay.
  static int& depth() {
    thread_local int count = 0;
    return count;
  }

  int* depth_ = &depth();
  int before_ = PTHREAD_CANCEL_ENABLE;
};

template <auto entry, class Hook, class Result, class... Arguments>
void putHook(Result (*&slot)(Arguments...)) {
  static Result (*next)(Arguments...) = nullptr;
  if (slot == nullptr) return;
  next = slot;
  slot = [](Arguments... arguments) noexcept -> Result {
    const Uncancelled meanwhile;
    return Hook()(next, arguments...);
  };
}

/// The hook captures nothing. It is called with the function that it replaces, and the arguments.
template <auto... entries, class Hook>
void wrap(Table& table, Hook) {
  (putHook<entries, Hook>(table.*entries), ...);
}

template <auto entry>
struct Declared;

// NOLINTBEGIN(cppcoreguidelines-macro-usage)
#define CLFERRY_DECLARE(entry, does)                                                         \
  template <>                                                                                \
  struct Declared<&Table::entry> {                                                           \
    static constexpr format::Function function{#entry, Action::does};                        \
    static_assert(format::functions[offsetof(Table, entry) / sizeof(void*)].name == #entry); \
  };
CLFERRY_FUNCTIONS(CLFERRY_DECLARE)
#undef CLFERRY_DECLARE

/// Calls `visit<entry>()` for each function of this system. Those of Windows have no type here.
void forEachFunction(auto visit) {
  const auto visitOne = [&]<auto entry> {
    if constexpr (!std::is_same_v<decltype(entry), void * Table::*>)
      visit.template operator()<entry>();
  };
#define CLFERRY_VISIT(name, does) visitOne.template operator()<&Table::name>();
  CLFERRY_FUNCTIONS(CLFERRY_VISIT)
#undef CLFERRY_VISIT
}
// NOLINTEND(cppcoreguidelines-macro-usage)

/// Wraps every function that puts a command in a queue.
void wrapEnqueues(Table& table, auto hook) {
  forEachFunction([&]<auto entry> {
    if constexpr (Declared<entry>::function.name.starts_with("clEnqueue")) wrap<entry>(table, hook);
  });
}

template <class T, class... Arguments>
inline constexpr bool isAmong = (std::is_same_v<T, Arguments> || ...);

/// So many values, or none for a null pointer.
template <class T>
std::span<T> listAt(T* first, std::size_t count) {
  return {first, first == nullptr ? 0 : count};
}

/// Of any function's arguments. A list always comes after its length.
template <class First, class... Rest>
std::span<const cl_event> waitListAmong([[maybe_unused]] First first, Rest... rest) {
  if constexpr (!isAmong<const cl_event*, Rest...>) {
    (static_cast<void>(rest), ...);
    return {};
  } else if constexpr (std::is_same_v<std::tuple_element_t<0, std::tuple<Rest...>>,
                                      const cl_event*>) {
    return listAt(std::get<0>(std::tuple(rest...)), first);
  } else {
    return waitListAmong(rest...);
  }
}

inline std::uintptr_t addressOf(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);  // NOLINT(*-reinterpret-cast)
}

}  // namespace clferry::layer
