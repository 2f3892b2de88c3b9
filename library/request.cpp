#include "library/request.hpp"

#include <cstring>

#include <fmt/format.h>

#include "core/model/experiment.hpp"
#include "core/model/options.hpp"
#include "core/system/host.hpp"
#include "library/boundary.hpp"

namespace clferry::v1 {
namespace {

Option optionNamed(const std::string& word, bool ownFrame) {
  const auto option = parseChoice<Option>("an option's name", word);
  if (option == Option::timeout) {
    throw InputError("a Runner cannot end a driver that hangs, so it has no timeout; leave it out");
  }
  if (ownFrame && (option == Option::size || option == Option::pixel)) {
    throw InputError(fmt::format("the request has pixels, so it cannot have the option {}", word));
  }
  return option;
}

}  // namespace

Assignment assignmentOf(const Request& request, const Catalog& catalog,
                        const Inventory& inventory) {
  const clferry::Shape shape = inside(request.shape);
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
  if (request.iterations) setOption(own, Option::iterations, std::to_string(*request.iterations));
  for (const auto& [word, text] : request.options)
    setOption(own, optionNamed(word, ownFrame), text);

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
