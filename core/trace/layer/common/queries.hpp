#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <vector>

#include "core/trace/layer/common/wrapper.hpp"

// Asking the driver about an object, and answering in its place.
namespace clferry::layer {

/// OpenCL's constants are ints, and its functions take them unsigned.
inline cl_uint asParameter(int constant) { return static_cast<cl_uint>(constant); }
auto asParameter(auto other) { return other; }

/// What a clGet…Info function says, or zero.
template <class T>
T infoOf(auto query, auto... subject) {
  T value{};
  // NOLINTNEXTLINE(*-sizeof-expression)
  query(asParameter(subject)..., sizeof value, static_cast<void*>(&value), nullptr);
  return value;
}

template <class T>
std::vector<T> listOf(auto query, auto... subject) {
  std::size_t size = 0;
  query(asParameter(subject)..., 0, nullptr, &size);
  std::vector<T> list(size / sizeof(T));  // NOLINT(*-sizeof-expression)
  query(asParameter(subject)..., size, static_cast<void*>(list.data()), nullptr);
  return list;
}

std::string textOf(auto query, auto... subject) {
  const std::vector<char> text = listOf<char>(query, subject...);
  return {text.begin(), std::ranges::find(text, '\0')};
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

using Sides = std::array<std::size_t, 3>;

/// All zeroes for a handle that is no memory object.
struct MemoryInfo {
  cl_context context = nullptr;
  cl_mem_flags flags = 0;
  cl_mem_object_type type = 0;
  std::size_t bytes = 0;
  std::size_t pixelBytes = 0;  ///< 0 for a buffer.
  Sides sides{};               ///< Of an image.
};

MemoryInfo memoryInfoOf(const Table& cl, cl_mem object);
bool sharesHostMemory(const Table& cl, cl_device_id device);

}  // namespace clferry::layer
