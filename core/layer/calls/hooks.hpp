#pragma once

#include <tuple>
#include <type_traits>

#include "core/layer/calls/call.hpp"

// How a function of the dispatch table is replaced.
namespace clferry::layer {

/// A call with its arguments, which can be passed on to the driver.
template <class Result, class... Arguments>
class CallOf : public Call {
 public:
  using Function = Result (*)(Arguments...);

  CallOf(const char* name, Origin origin, Function function, Arguments... arguments)
      : Call(name, origin, queueAmong(arguments...)),
        function_(function),
        arguments_(arguments...) {}

  /// Times the driver's own function.
  Result forward() {
    return forward([](auto...) { return std::optional<Result>(); });
  }

  /// The same, unless `instead`, given the arguments, does the work and gives a result.
  Result forward(auto instead) {
    if constexpr (takes<cl_event*>) {
      auto& event = std::get<cl_event*>(arguments_);
      event = eventPlace(event);
    }
    if constexpr (takes<cl_int*>) {
      auto& place = errorPlace();
      if (place == nullptr) place = &error_;
    }
    begin();
    std::optional<Result> result = std::apply(instead, arguments_);
    if (!result) result = passOn();
    if constexpr (takes<cl_int*>) error_ = *errorPlace();
    if constexpr (std::is_same_v<Result, cl_int>) error_ = *result;
    end(error_);
    return *result;
  }

  /// The driver's own function, which `instead` may also choose.
  Result passOn() {
    if constexpr (takes<cl_event*>) passGate();
    return std::apply(function_, arguments_);
  }

 private:
  cl_int*& errorPlace() { return std::get<sizeof...(Arguments) - 1>(arguments_); }

  template <class T>
  static constexpr bool takes = (std::is_same_v<T, Arguments> || ...);

  static cl_command_queue queueAmong(auto first, auto...) {
    if constexpr (std::is_same_v<decltype(first), cl_command_queue>) return first;
    return nullptr;
  }

  Function function_;
  std::tuple<Arguments...> arguments_;
  cl_int error_ = CL_SUCCESS;
};

template <auto entry, class Hook, class Result, class... Arguments>
struct Recorded {
  static const char*& name() {
    static const char* literal = nullptr;
    return literal;
  }

  static Result call(Arguments... arguments) noexcept {
    CallOf<Result, Arguments...> own(name(), origin(), driver().*entry, arguments...);
    return Hook()(own, arguments...);
  }
};

/// From now on the function is recorded. The hook, which captures nothing, is given a CallOf and
/// the arguments.
template <auto entry, class Hook, class Result, class... Arguments>
void recordWith(Result (*&slot)(Arguments...), const char* name, Hook) {
  using Own = Recorded<entry, Hook, Result, Arguments...>;
  Own::name() = name;
  slot = Own::call;
}

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage)
#define CLFERRY_RECORD(function, ...) \
  recordWith<&cl_icd_dispatch::function>(table.function, #function, __VA_ARGS__)

/// The hook of a call of which only the times matter.
inline constexpr auto timesOnly = [](auto& call, auto...) { return call.forward(); };

void hookSetUp(cl_icd_dispatch& table);
void hookPrograms(cl_icd_dispatch& table);
void hookAllocations(cl_icd_dispatch& table);
void hookTransfers(cl_icd_dispatch& table);
void hookMapsAndCopies(cl_icd_dispatch& table);
void hookEvents(cl_icd_dispatch& table);

}  // namespace clferry::layer
