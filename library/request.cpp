#include "library/request.hpp"

#include <cstring>

#include <fmt/format.h>

#include "core/base/system/host.hpp"
#include "core/run/experiment.hpp"
#include "core/run/options.hpp"
#include "library/boundary.hpp"

namespace clferry::v1 {
namespace {

/// Deeper than the request's shape, if its option "size" has that shape as the slice of a volume.
clferry::Shape shapeOf(const Request& request) {
  const clferry::Shape shape = inside(request.shape);
  if (request.pixels.empty() || !request.options.contains("size")) return shape;
  const Size size = parseSize(request.options.at("size"));
  return size.slice() == shape.size ? inside(Volume{request.shape, size.depth}) : shape;
}

Option optionOf(const std::string& word, bool ownFrame) {
  const auto option = optionNamed(word);
  if (!option) {
    throw InputError(
        fmt::format("an option's name cannot be '{}'; choose from {}", word, optionNames(", ")));
  }
  if (option == Option(RunOption::timeout)) {
    throw InputError("a Runner cannot end a driver that hangs, so it has no timeout; leave it out");
  }
  if (ownFrame && std::holds_alternative<FrameOption>(*option)) {
    throw InputError(fmt::format("the request has pixels, so it cannot have the option {}", word));
  }
  return *option;
}

}  // namespace

Assignment assignmentOf(const Request& request, const Catalog& catalog,
                        const Inventory& inventory) {
  const clferry::Shape shape = shapeOf(request);
  const bool ownFrame = !request.pixels.empty();
  if (ownFrame && request.pixels.size() != shape.bytes()) {
    throw InputError(fmt::format("the pixels are {} bytes, but a {} frame takes {}",
                                 formatCount(request.pixels.size()), describe(shape),
                                 formatCount(shape.bytes())));
  }
  clferry::Request own;
  own.benchmarks =
      request.benchmarks.empty() ? experiments().front().benchmarks : request.benchmarks;
  own.sizes = {shape.size};
  own.pixels = {shape.pixel};
  if (request.iterations)
    setOption(own, RunOption::iterations, std::to_string(*request.iterations));
  for (const auto& [word, text] : request.options) {
    if (word != "size" || !shape.size.isVolume()) setOption(own, optionOf(word, ownFrame), text);
  }

  Assignment assignment;
  assignment.plan = makePlan(own, catalog, clferry::chooseDevice(inventory, request.device),
                             thisMachine().memory);
  assignment.pictures = false;
  if (ownFrame) {
    assignment.image = Frame(shape, [&](std::span<std::byte> bytes) {
      std::memcpy(bytes.data(), request.pixels.data(), bytes.size());
    });
  }
  return assignment;
}

}  // namespace clferry::v1
