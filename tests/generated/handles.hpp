#pragma once

#include <cstdlib>
#include <functional>
#include <future>
#include <iostream>
#include <memory>
#include <source_location>
#include <string>

// NOLINTBEGIN(cppcoreguidelines-macro-usage): the OpenCL headers read these.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_ENABLE_BETA_EXTENSIONS
// NOLINTEND(cppcoreguidelines-macro-usage)
#include <CL/cl.h>
#include <CL/cl_ext.h>

namespace generated {

/// Ends the seed's line and the process. Unwinding would wait for commands that may never end.
[[noreturn]] inline void giveUp(const std::string& why) {
  std::cout << "FAILED " + why + "\n" << std::flush;
  std::_Exit(EXIT_FAILURE);
}

inline void must(cl_int error, std::source_location site = std::source_location::current()) {
  if (error == CL_SUCCESS) return;
  giveUp("with error " + std::to_string(error) + " at " + site.file_name() + ":" +
         std::to_string(site.line()));
}

/// `Must().code()` is the last argument of a call that has to succeed.
class Must {
 public:
  explicit Must(std::source_location site = std::source_location::current()) : site_(site) {}
  ~Must() { must(code_, site_); }
  cl_int* code() { return &code_; }

 private:
  std::source_location site_;
  cl_int code_ = CL_INVALID_VALUE;
};

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;
using Event = Owned<cl_event>;

template <class Handle>
Owned<Handle> own(Handle handle, cl_int (*release)(Handle)) {
  if (handle == nullptr) return nullptr;
  return {handle, [release](Handle held) { must(release(held)); }};
}

template <class Answer>
Answer ask(auto query, auto handle, cl_uint name,
           std::source_location site = std::source_location::current()) {
  Answer answer{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are handles.
  must(query(handle, name, sizeof(Answer), static_cast<void*>(&answer), nullptr), site);
  return answer;
}

inline void await(const Event& event) {
  cl_event handle = event.get();
  must(clWaitForEvents(1, &handle));
}

/// Runs `action` as a callback, which `set` registers. What it holds is released in the callback.
template <class... Arguments>
std::future<void> callBack(auto set, std::function<void()> action) {
  struct Waiting {
    std::function<void()> action;
    std::promise<void> done;
  };
  auto waiting = std::make_unique<Waiting>(std::move(action), std::promise<void>());
  auto done = waiting->done.get_future();
  const auto run = [](Arguments..., void* data) {
    const std::unique_ptr<Waiting> called(static_cast<Waiting*>(data));
    called->action();
    called->action = nullptr;
    called->done.set_value();
  };
  must(set(+run, waiting.release()));
  return done;
}

inline std::future<void> onEvent(const Event& event, std::function<void()> action) {
  const auto set = [&](auto run, void* data) {
    return clSetEventCallback(event.get(), CL_COMPLETE, run, data);
  };
  return callBack<cl_event, cl_int>(set, std::move(action));
}

template <class Handle>
std::future<void> onDestruction(Handle handle, auto setCallback, std::function<void()> action) {
  const auto set = [&](auto run, void* data) { return setCallback(handle, run, data); };
  return callBack<Handle>(set, std::move(action));
}

}  // namespace generated
