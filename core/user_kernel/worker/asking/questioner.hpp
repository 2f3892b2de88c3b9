#pragma once

#include "core/user_kernel/worker/compiler.hpp"

namespace clferry::user {

/// A driver gives only the name of an argument's type. This learns more by building the source
/// again with a few lines added.
class Questioner {
 public:
  Questioner(const Device& device, std::string source, const std::string& options)
      : device_(&device), source_(std::move(source)), options_(options + " -w") {}

  /// The source after the compiler's own preprocessor, or as it is if the compiler will not say.
  [[nodiscard]] std::string preprocessed() const;

  /// Its kind, and its type or its struct, where those can be learnt. A union's members overlap,
  /// so if it `mayBeUnion`, no byte is taken for padding.
  [[nodiscard]] Parameter valueOfType(const std::string& typeName, bool mayBeUnion) const;

 private:
  struct Answer {
    std::array<cl_uint, 2> sizes{};
    std::vector<std::byte> bytes;
  };

  [[nodiscard]] bool sameType(const std::string& one, const std::string& other) const;
  /// Runs the kernel `clferry_ask` of the added lines. None if they do not build.
  [[nodiscard]] std::optional<Answer> ask(const std::string& added) const;
  [[nodiscard]] std::optional<Element> elementOfType(const std::string& typeName) const;
  [[nodiscard]] std::optional<StructLayout> structureOfType(const std::string& typeName) const;

  const Device* device_;
  std::string source_;
  std::string options_;
};

}  // namespace clferry::user
