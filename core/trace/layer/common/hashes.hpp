#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// These are the same in every process, and in every run.
namespace clferry::layer {

/// Of numbers.
inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 32U);
}

std::uint64_t hashWith(std::uint64_t before, std::span<const std::byte> more);

inline std::uint64_t hashWith(std::uint64_t before, std::string_view more) {
  return hashWith(before, std::as_bytes(std::span(more)));
}

/// A hash of the files that a source includes, and of those that they do, as a build with these
/// options would find them now. 0 if a macro names one, so that they cannot be known.
std::uint64_t hashOfHeaders(const std::string& source, const std::string& options);

/// Of the source, its headers and the options. 0 if two builds of them might differ.
std::uint64_t hashOfBuild(const std::string& source, const std::string& options);

/// From OpenCL C 2.0 on, a program may have variables that its kernels share, and the last group of
/// a range may be smaller than the others.
inline bool asksForLanguage2(std::string_view options) {
  return options.find("-cl-std=") != std::string_view::npos &&
         options.find("-cl-std=CL1") == std::string_view::npos;
}

}  // namespace clferry::layer
