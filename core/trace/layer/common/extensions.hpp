#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "core/trace/layer/common/wrapper.hpp"

// A program calls an extension's function by an address that it has asked for, past the dispatch
// table. So a wrapper gives it another address. OpenCL's arguments and results are all integers or
// pointers, and the caller clears the stack, so sixteen words pass on a call of any signature.
namespace clferry::layer {

using Word = std::uintptr_t;

class ExtensionCall {
 public:
  using Words = std::array<Word, 16>;

  ExtensionCall(std::string_view name, void* function, const Words& words)
      : name_(name), function_(function), words_(words) {}

  /// It lasts as long as the process.
  [[nodiscard]] std::string_view name() const { return name_; }

  template <class T>
  [[nodiscard]] T argument(std::size_t place) const {
    return as<T>(words_.at(place));
  }
  void setArgument(std::size_t place, const void* pointer) {
    words_.at(place) = addressOf(pointer);
  }

  [[nodiscard]] Word forward() const {
    return std::apply(
        [this](auto... words) {
          return reinterpret_cast<Word (*)(decltype(words)...)>(function_)(  // NOLINT(*-cast)
              words...);
        },
        words_);
  }

  template <class T>
  static T as(Word word) {
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<T>(word);  // NOLINT(*-reinterpret-cast,*-int-to-ptr)
    } else {
      return static_cast<T>(word);
    }
  }

 private:
  std::string_view name_;
  void* function_;
  Words words_;
};

/// `Hook::wants(name)` picks functions, and `Hook::call(ExtensionCall&)` runs in their place.
/// `Hook::miss()` learns of one that finds no place here, and so goes unseen.
template <class Hook>
class Extensions {
 public:
  static void wrapIn(Table& table) {
    wrap<&Table::clGetExtensionFunctionAddress, &Table::clGetExtensionFunctionAddressForPlatform>(
        table, [](auto next, auto... arguments) {
          return addressFor(next(arguments...), std::get<const char*>(std::tuple(arguments...)));
        });
  }

 private:
  static constexpr std::size_t places = 128;

  struct Taken {
    void* function = nullptr;
    std::string name;
  };
  using AllTaken = std::array<Taken, places>;

  template <std::size_t place, class... Words>
  static Word standIn(Words... words) noexcept {
    return run(place, {words...});
  }

  [[gnu::noinline]] static Word run(std::size_t place, const ExtensionCall::Words& words) {
    const Uncancelled meanwhile;
    const Taken& taken = shared<AllTaken>().at(place);
    // NOLINTNEXTLINE(misc-const-correctness): some hooks change the arguments.
    ExtensionCall call(taken.name, taken.function, words);
    return Hook::call(call);
  }

  template <std::size_t... all>
  static void* standInAt(std::size_t place, std::index_sequence<all...>) {
    using W = Word;
    constexpr std::array standIns{&standIn<all, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W>...};
    return reinterpret_cast<void*>(standIns.at(place));  // NOLINT(*-reinterpret-cast)
  }

  // For a function of the dispatch table, a loader gives its own, which comes through the layer.
  static void* addressFor(void* function, const char* name) {
    if (function == nullptr || format::actionOf(name) || !Hook::wants(name)) return function;
    {
      const Lock lock;
      for (std::size_t place = 0; Taken & taken : shared<AllTaken>()) {
        if (taken.function == nullptr) taken = {function, name};
        if (taken.function == function && taken.name == name)
          return standInAt(place, std::make_index_sequence<places>());
        ++place;
      }
    }
    Hook::miss();
    return function;
  }
};

}  // namespace clferry::layer
