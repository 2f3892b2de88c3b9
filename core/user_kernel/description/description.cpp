#include "core/user_kernel/description/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace clferry::user {

const Buffer* Description::buffer(std::string_view wanted) const {
  const auto found = std::ranges::find(buffers, wanted, &Buffer::name);
  return found == buffers.end() ? nullptr : &*found;
}

std::vector<const Buffer*> Description::buffersThatHold(Holds holds) const {
  std::vector<const Buffer*> found;
  for (const Buffer& each : buffers) {
    if (each.holds == holds) found.push_back(&each);
  }
  return found;
}

const Buffer* Description::frameBuffer() const {
  auto found = std::ranges::find(buffers, Holds::frame, &Buffer::holds);
  if (found == buffers.end()) found = std::ranges::find(buffers, Start::frame, &Buffer::start);
  return found == buffers.end() ? nullptr : &*found;
}

bool Description::expectsData() const {
  return std::ranges::count(buffers, Expect::data, &Buffer::expect) > 0;
}

double usualTolerance(Scalar scalar) {
  if (scalar == Scalar::f16) return 4e-3;
  if (scalar == Scalar::f32) return 1e-4;
  return scalar == Scalar::f64 ? 1e-10 : 0;
}

std::string localOf(const Configuration& configuration) {
  return configuration.local.empty() ? "driver"
                                     : fmt::to_string(fmt::join(configuration.local, "x"));
}

std::string definesOf(const Configuration& configuration) {
  std::string text;
  for (const auto& [name, value] : configuration.defines)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
  return text;
}

std::string optionsFor(const Description& description, const Configuration& configuration) {
  std::string options = description.options;
  for (const auto& [name, value] : configuration.defines)
    options += fmt::format("{}-D{}={}", options.empty() ? "" : " ", name, value);
  return options;
}

}  // namespace clferry::user
