#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

// OpenCL C as words and signs, which is enough to find a kernel and to change it in places.
namespace clferry::user {

struct SourceToken {
  std::string_view text;
  std::size_t at = 0;
  bool inDirective = false;
};

/// Without comments and literals. They point into the source.
std::vector<SourceToken> tokensOf(std::string_view source);

/// Where a kernel stands among the tokens.
struct KernelDefinition {
  std::size_t start = 0;
  std::size_t name = 0;
  std::size_t lastBracket = 0;  ///< Of its parameters.
  std::size_t body = 0;         ///< Its opening brace.
  std::size_t end = 0;          ///< Its closing brace.

  [[nodiscard]] bool holds(std::size_t token) const { return token >= start && token <= end; }
};

/// A source, and changes to it. No two changes may overlap.
class SourceText {
 public:
  /// The text must outlive it.
  explicit SourceText(std::string_view source);

  [[nodiscard]] std::span<const SourceToken> tokens() const { return tokens_; }
  /// Empty past the end.
  [[nodiscard]] std::string_view word(std::size_t token) const;
  /// The token that closes this bracket or brace, or else the number of tokens.
  [[nodiscard]] std::size_t closerOf(std::size_t opener) const;
  /// From the first token to the last, as it is written.
  [[nodiscard]] std::string_view between(std::size_t first, std::size_t last) const;

  /// Several, where the preprocessor chooses. None, where a macro writes the kernel.
  [[nodiscard]] std::vector<KernelDefinition> definitionsOf(std::string_view kernel) const;
  [[nodiscard]] std::span<const KernelDefinition> kernels() const { return kernels_; }
  [[nodiscard]] bool isInAKernel(std::size_t token) const;
  /// Whether a word that starts with one of these stands before a bracket, in the kernel or outside
  /// all kernels.
  [[nodiscard]] bool calls(std::string_view kernel, std::span<const std::string_view> starts) const;

  void replace(std::size_t first, std::size_t last, std::string text);
  void insertAfter(std::size_t token, std::string_view text);
  [[nodiscard]] std::string changed() const;

 private:
  void addKernelAt(std::size_t keyword);

  std::string_view source_;
  std::vector<SourceToken> tokens_;
  std::vector<KernelDefinition> kernels_;
  std::map<std::pair<std::size_t, std::size_t>, std::string> changes_;
};

}  // namespace clferry::user
