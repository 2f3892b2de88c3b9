#include "core/engine/cuda/cuda_compiler.hpp"

#include <iterator>
#include <sstream>
#include <vector>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/engine/cuda/cuda_api.hpp"
#include "core/engine/log.hpp"

namespace clferry::cuda {
namespace {

/// Its file's name has the toolkit's version, and the toolkit's folder is often not searched.
SharedLibrary loadNvrtc() {
  for (const char* file : {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2",
                           "/usr/local/cuda/lib64/libnvrtc.so"}) {
    if (SharedLibrary library(file); library.loaded()) return library;
  }
  throw Unsupported(
      "CUDA's kernels need its compiler NVRTC; install it, or name its folder in LD_LIBRARY_PATH");
}

struct Nvrtc {
  using Texts = const char* const*;

  SharedLibrary library = loadNvrtc();
  Function<Handle*, const char*, const char*, int, Texts, Texts> create{library,
                                                                        "nvrtcCreateProgram"};
  Function<Handle*> destroy{library, "nvrtcDestroyProgram"};
  Function<Handle, int, Texts> compile{library, "nvrtcCompileProgram"};
  Function<Handle, std::size_t*> logSize{library, "nvrtcGetProgramLogSize"};
  Function<Handle, char*> log{library, "nvrtcGetProgramLog"};
  Function<Handle, std::size_t*> codeSize{library, "nvrtcGetCUBINSize"};
  Function<Handle, char*> code{library, "nvrtcGetCUBIN"};
};

std::string textOf(Handle program, const auto& askSize, const auto& askText) {
  std::size_t size = 0;
  askSize.unchecked(program, &size);
  std::string text(size, '\0');
  askText.unchecked(program, text.data());
  return text;
}

}  // namespace

std::string compile(const std::string& text, std::string_view options, int architecture) {
  static const Nvrtc nvrtc;
  std::istringstream all(fmt::format("-arch=sm_{} -default-device -w {}", architecture, options));
  const std::vector<std::string> words(std::istream_iterator<std::string>(all), {});
  std::vector<const char*> arguments;
  arguments.reserve(words.size());
  for (const std::string& word : words) arguments.push_back(word.c_str());

  Handle program = nullptr;
  nvrtc.create.unchecked(&program, text.c_str(), "kernel.cu", 0, nullptr, nullptr);
  const int status =
      nvrtc.compile.unchecked(program, static_cast<int>(arguments.size()), arguments.data());
  const std::string log = textOf(program, nvrtc.logSize, nvrtc.log);
  std::string code = textOf(program, nvrtc.codeSize, nvrtc.code);
  nvrtc.destroy.unchecked(&program);
  if (status == 0) return code;

  constexpr int invalidOption = 5;
  if (status == invalidOption) {
    throw Unsupported(
        fmt::format("this NVRTC does not build for the card, which is sm_{}; install "
                    "one of the driver's CUDA version",
                    architecture));
  }
  engineLog().error("a CUDA kernel did not build:\n{}", log);
  throw std::runtime_error("the CUDA kernel did not build: " + log.substr(0, log.find('\n')));
}

}  // namespace clferry::cuda
