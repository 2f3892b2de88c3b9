#include "app/worker/serve.hpp"

#include <cstdio>
#include <iostream>
#include <thread>

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "core/base/system/frame_file.hpp"
#include "core/base/system/host.hpp"
#include "core/base/system/pauses.hpp"
#include "core/base/system/process.hpp"
#include "core/base/system/shared_library.hpp"
#include "core/devices/doctor/doctor_json.hpp"
#include "core/engine/opencl/device_query.hpp"
#include "core/engine/opencl/proof.hpp"
#include "core/engine/runner.hpp"
#include "core/run/json.hpp"
#include "core/run/protocol.hpp"
#include "core/trace/replay/replay.hpp"
#include "core/user_kernel/worker/asking/signatures.hpp"
#include "core/user_kernel/worker/benchmarks.hpp"

namespace clferry {
namespace {

void send(const std::string& json) {
  if (!writeToChannel(json + '\n')) std::_Exit(1);
}

/// Requests a stop when standard input ends, and exits a moment later even if a driver hangs.
std::stop_token stopWithInput() {
  const std::stop_source source;
  std::thread([source] {
    waitForEndOfInput();
    source.request_stop();
    std::this_thread::sleep_for(std::chrono::milliseconds(400));
    std::_Exit(1);
  }).detach();
  return source.get_token();
}

void leavePixels(const Picture& picture, const std::filesystem::path& folder) {
  try {
    if (!picture.pixels.empty() && exists(folder / protocol::pictureFolder)) {
      writeFrameFile(folder / protocol::pictureFile(picture), picture.pixels);
    }
  } catch (const std::system_error& error) {
    spdlog::warn("{}", error.what());
  }
}

std::string readLine() {
  std::string line;
  std::getline(std::cin, line);
  return line;
}

Assignment readAssignment(const std::filesystem::path& folder) {
  Assignment assignment = decodeAssignment(readLine());
  if (const auto image = folder / protocol::imageFile; exists(image)) {
    assignment.image = mapFrameFile(image, assignment.plan.pictured);
  }
  for (const auto& file : std::filesystem::directory_iterator(folder / protocol::dataFolder)) {
    assignment.data[file.path().filename()] =
        mapFrameFile(file, {{static_cast<std::uint32_t>(file.file_size()), 1}, PixelType::u8});
  }
  return assignment;
}

void run(const Benchmarks& own, const std::filesystem::path& folder) {
  Assignment assignment = readAssignment(folder);
  Benchmarks benchmarks = user::withKernel(own, assignment);
  Runner(std::move(benchmarks), std::move(assignment), stopWithInput(), [&](const Event& event) {
    if (const auto* picture = std::get_if<Picture>(&event)) leavePixels(*picture, folder);
    send(encode(event));
  }).wait();
}

/// Empty if the device with this index builds and runs a kernel.
std::string failureOfProof(std::string_view index) {
  try {
    const Inventory inventory = surveyDevices();
    proveDevice(chooseDevice(inventory, index));
    return {};
  } catch (const std::exception& error) {
    return describe(error);
  }
}

/// False if there is no such task.
bool perform(const Benchmarks& benchmarks, std::span<char* const> words) {
  const std::string_view task = words.empty() ? "" : words[0];
  if (task == "run" && words.size() == 2) {
    run(benchmarks, words[1]);
    return true;
  }
  if (task == "once" && words.size() == 2) {
    const Assignment assignment = readAssignment(words[1]);
    stopWithInput();
    send(encode(user::launchOnce(assignment, surveyDevices().devices.at(0))));
  } else if (task == "replay" && words.size() == 3) {
    stopWithInput();
    trace::searchSavedLaunch(words[1], std::chrono::milliseconds(std::stoll(words[2])));
  } else if (task == "build") {
    const user::BuildOrder order = decodeBuildOrder(readLine());
    stopWithInput();
    user::tryBuilds(order, [](const user::BuildReport& report) { send(encode(report)); });
  } else if (task == "list" || task == "survey") {
    stopWithInput();
    send(encode(catalogOf(benchmarks)));
  } else if ((task == "load" || task == "try") && words.size() == 2) {
    stopWithInput();
    const SharedLibrary library(words[1]);
    const std::string file = library.file().string();
    send(doctor::encode(doctor::Loading{file, library.reason(), library.missing()}));
  } else if (task == "prove" && words.size() == 2) {
    stopWithInput();
    send(doctor::encodeProof(failureOfProof(words[1])));
  } else {
    return false;
  }
  if (task == "survey" || task == "try") send(encode(surveyDevices()));
  return true;
}

}  // namespace

int serve(const Benchmarks& benchmarks, std::span<char* const> arguments) {
  steadyAllocator();
  watchForPauses();
  spdlog::set_default_logger(spdlog::stderr_logger_mt("worker"));
  spdlog::set_pattern("%v");
  spdlog::cfg::load_env_levels();
  // What a driver prints must reach the log even if the driver then crashes.
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, 0));

  try {
    if (claimChannel() && perform(benchmarks, arguments.subspan(1))) return 0;
    spdlog::error("clferry starts this program by itself; run 'clferry --help'");
    return 2;
  } catch (const std::exception& error) {
    spdlog::error("{}", describe(error));
    return 1;
  }
}

}  // namespace clferry
