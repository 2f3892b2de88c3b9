#include "core/run/old_files.hpp"

#include <map>

namespace clferry {
namespace {

std::string bufferTwinOf(std::string key) {
  static const std::map<std::string, std::string> irregular{
      {"tutorial/write-image", "tutorial/write-buffer"},
      {"transpose/image", "transpose/naive"},
      {"convolve/image", "convolve/direct"},
      {"convolve/image-via-transpose", "convolve/via-transpose"}};
  if (irregular.contains(key)) return irregular.at(key);
  constexpr std::string_view image = "/image";
  const auto at = key.find(image);
  return at == std::string::npos ? "" : key.replace(at, image.size(), "/buffer");
}

}  // namespace

void declareByKey(BenchmarkInfo& benchmark) {
  const std::string& key = benchmark.key;
  if (benchmark.family() == "tutorial") benchmark.job = "Refresh a frame on the device";
  benchmark.bufferTwin = bufferTwinOf(key);
  const std::size_t slash = key.find('/') + 1;
  const std::size_t way = std::max(slash, key.find('-', slash) + 1);
  benchmark.technique = fromName<Technique>(key.substr(way));
  if (benchmark.technique && way > slash) {
    benchmark.baseline = key.substr(0, way) + (benchmark.path == Path::toHost ? "read" : "write");
  }
  if (benchmark.work != "convolve") return;
  benchmark.phases = convolutionPasses();
  benchmark.framesOnDevice = 4;
}

bool turnedInOldFile(const Case& spec) {
  return spec.benchmark.work == "transpose" || spec.settings[setting::reads] == Reads::columns;
}

bool blamesBaselineInOldFile(std::string_view reason) {
  return reason.find("differs from the baseline's result") != std::string_view::npos;
}

std::vector<Phase> convolutionPasses() {
  return {{"row-pass"}, {"column-pass"}, {"transpose"}, {"second-row-pass"}, {"transpose-back"}};
}

}  // namespace clferry
