#pragma once

#include <algorithm>
#include <cstring>
#include <mutex>
#include <span>
#include <string>

#include <CL/cl_icd.h>

// What every part of the layer needs: the functions beneath it, and the guard of its tables.
namespace clferry::layer {

/// The one T of the process. It is never destroyed, since a program may call OpenCL as it exits.
template <class T>
T& shared() {
  static T& one = *new T;
  return one;
}

/// The next layer's functions, or the loader's. They do not come back into this layer.
inline cl_icd_dispatch& driver() { return shared<cl_icd_dispatch>(); }

/// Holds all of the layer's tables. The driver may call back into the program, so it is never
/// called meanwhile.
class Lock {
 public:
  Lock() : held_(shared<std::mutex>()) {}

 private:
  std::scoped_lock<std::mutex> held_;
};

/// What a clGet…Info function says, or zero.
template <class T>
T infoOf(auto query, auto... subject) {
  T value{};
  // NOLINTNEXTLINE(*-sizeof-expression)
  query(subject..., sizeof value, static_cast<void*>(&value), nullptr);
  return value;
}

std::string textOf(auto query, auto... subject) {
  std::size_t size = 0;
  query(subject..., 0, nullptr, &size);
  std::string text(size, '\0');
  query(subject..., size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

/// Answers as a clGet…Info function does.
inline cl_int answerWith(std::span<const std::byte> answer, std::size_t room, void* value,
                         std::size_t* size) {
  if (value != nullptr && room < answer.size()) return CL_INVALID_VALUE;
  if (value != nullptr) std::ranges::copy(answer, static_cast<std::byte*>(value));
  if (size != nullptr) *size = answer.size();
  return CL_SUCCESS;
}

/// Changes the number that such a function has given, wherever the program wanted it.
inline void changeAnswer(void* value, auto change) {
  if (value == nullptr) return;
  cl_ulong number = 0;
  std::memcpy(&number, value, sizeof number);
  number = change(number);
  std::memcpy(value, &number, sizeof number);
}

inline std::uintptr_t addressOf(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);  // NOLINT(*-reinterpret-cast)
}

}  // namespace clferry::layer
