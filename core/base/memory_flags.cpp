#include "core/base/memory_flags.hpp"

#include <span>

#include <fmt/format.h>

#include "core/base/names.hpp"

namespace clferry {
namespace {

std::string wordsOfBits(std::uint64_t flags, std::span<const std::string_view> words,
                        std::string_view prefix) {
  std::string text;
  for (std::size_t bit = 0; bit < words.size(); ++bit) {
    if (((flags >> bit) & 1U) != 0 && !words[bit].empty())
      text += fmt::format("{}{}{}", text.empty() ? "" : " | ", prefix, words[bit]);
  }
  return text;
}

}  // namespace

std::string describeMemoryFlags(std::uint64_t flags, std::string_view prefix) {
  return wordsOfBits(
      flags,
      names("READ_WRITE", "WRITE_ONLY", "READ_ONLY", "USE_HOST_PTR", "ALLOC_HOST_PTR",
            "COPY_HOST_PTR", "", "HOST_WRITE_ONLY", "HOST_READ_ONLY", "HOST_NO_ACCESS"),
      prefix);
}

std::string describeMapFlags(std::uint64_t flags, std::string_view prefix) {
  return wordsOfBits(flags, names("READ", "WRITE", "WRITE_INVALIDATE_REGION"), prefix);
}

}  // namespace clferry
