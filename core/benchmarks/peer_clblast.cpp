// A peer for the tuned transpose: CLBlast's omatcopy, as shipped and with its own tuners' choices.

#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/benchmarks/parts/declare.hpp"
// After opencl.hpp, which chooses the version of the C headers.
#include <clblast.h>

namespace clferry {
namespace {

using BlasParameters = std::unordered_map<std::string, std::size_t>;

enum class Tuned : std::uint8_t { asShipped, byItsTuners };

void checkBlas(clblast::StatusCode status, const char* call) {
  check(static_cast<cl_int>(status), call);
}

/// What clblast_tuner_transpose_fast or _pad wrote in the folder that CLFERRY_CLBLAST_TUNING names.
BlasParameters tunersChoice(std::string_view family, clblast::Precision precision) {
  const char* folder = std::getenv("CLFERRY_CLBLAST_TUNING");  // NOLINT(concurrency-mt-unsafe)
  const auto file = fmt::format("clblast_{}_{}.json", family, static_cast<int>(precision));
  std::ifstream stream(folder == nullptr ? "" : fmt::format("{}/{}", folder, file));
  if (!stream) {
    throw Unsupported(fmt::format(
        "set CLFERRY_CLBLAST_TUNING to the folder with the {} of CLBlast's tuner", file));
  }
  const auto tried = nlohmann::json::parse(stream).at("results").get<std::vector<nlohmann::json>>();
  const auto best = std::ranges::min_element(
      tried, {}, [](const nlohmann::json& each) { return each.at("time").get<double>(); });
  if (best == tried.end()) throw std::runtime_error(file + " has no results");
  return best->at("parameters").get<BlasParameters>();
}

/// CLBlast keeps one set of parameters for each device, so every set-up states its own.
void useParameters(const cl::Device& device, clblast::Precision precision, Tuned tuned) {
  static std::map<std::tuple<cl_device_id, clblast::Precision, std::string>, BlasParameters>
      shipped;
  for (const auto& [kernel, family] :
       {std::pair{"Transpose", "transpose"}, {"Padtranspose", "padtranspose"}}) {
    BlasParameters& own = shipped[{device(), precision, kernel}];
    if (own.empty()) {
      checkBlas(clblast::RetrieveParameters(device(), kernel, precision, own),
                "RetrieveParameters");
    }
    BlasParameters chosen = tuned == Tuned::asShipped ? own : tunersChoice(family, precision);
    chosen.erase("PRECISION");
    checkBlas(clblast::OverrideParameters(device(), kernel, precision, chosen),
              "OverrideParameters");
  }
}

class Omatcopy final : public Route {
 public:
  Omatcopy(const Setup& setup, Tuned tuned)
      : in_(setup.device, Memory::buffer, setup.shape()),
        out_(setup.device, Memory::buffer, setup.shape().transposed()) {
    if (setup.shape().pixel != PixelType::f32) throw Unsupported("CLBlast is measured on f32 only");
    useParameters(setup.device.handle(), clblast::Precision::kSingle, tuned);
    transpose().wait();  // The first call builds its kernels.
  }

  void load(const Frame& frame) override { in_.write(rowsOf(frame)).wait(); }

  void step(Step& step) override {
    logOtherWork("clblast::Omatcopy", "which launches kernels of its own");
    step.await(transpose());
    step.deliver({out_});
  }

 private:
  cl::Event transpose() {
    const auto [width, height, depth] = in_.shape().size;
    cl_command_queue queue = in_.queue()();
    cl::Event event;
    checkBlas(
        clblast::Omatcopy(clblast::Layout::kRowMajor, clblast::Transpose::kYes, height, width, 1.0F,
                          in_.buffer()(), 0, width, out_.buffer()(), 0, height, &queue, &event()),
        "clblast::Omatcopy");
    return event;
  }

  DeviceFrame in_;
  DeviceFrame out_;
};

}  // namespace

void addClblast(Benchmarks& list) {
  list.push_back(benchmark<Omatcopy>(workloads::transpose(),
                                     {.key = "transpose/clblast",
                                      .label = "CLBlast",
                                      .sentence = "Transpose a buffer with CLBlast's omatcopy"},
                                     Tuned::asShipped));
  list.push_back(benchmark<Omatcopy>(
      workloads::transpose(),
      {.key = "transpose/clblast-tuned",
       .label = "CLBlast, tuned",
       .sentence = "The same, with the parameters that CLBlast's own tuners chose"},
      Tuned::byItsTuners));
  for (Benchmark& each : std::span(list).last(2)) {
    // It multiplies by 1, which may flush a denormal or alter a NaN, as a float image may.
    each.tolerance = Tolerance::floatImage;
    each.info.volumes = Volumes::no;
  }
}

}  // namespace clferry
