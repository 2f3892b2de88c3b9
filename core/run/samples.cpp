#include "core/run/samples.hpp"

#include <algorithm>
#include <span>

namespace clferry {
namespace {

void appendRange(Samples& to, const Samples& from, std::size_t first, std::size_t count) {
  const std::size_t before = to.size();
  const auto extend = [&](const std::vector<Nanos>& source, auto target) {
    if (source.empty()) return;
    const auto times = std::span(source).subspan(first, count);
    if (std::ranges::all_of(times, [](Nanos time) { return time == Nanos{}; })) return;
    std::vector<Nanos>& column = *target();
    column.resize(before);
    column.insert(column.end(), times.begin(), times.end());
  };
  extend(from.wall, [&] { return &to.wall; });
  extend(from.device, [&] { return &to.device; });
  for (const auto& phase : from.phases)
    extend(phase.second, [&] { return &to.phases[phase.first]; });
  if (!to.device.empty()) to.device.resize(to.size());
  for (auto& [phase, column] : to.phases) column.resize(to.size());
}

}  // namespace

bool Samples::wellFormed() const {
  const auto good = [this](const std::vector<Nanos>& column, Nanos least) {
    return column.size() == size() &&
           std::ranges::all_of(column, [least](Nanos time) { return time >= least; });
  };
  return good(wall, Nanos{1}) && (device.empty() || good(device, Nanos{0})) &&
         std::ranges::all_of(phases,
                             [&](const auto& phase) { return good(phase.second, Nanos{0}); });
}

Sample Samples::at(std::size_t index) const {
  Sample sample{wall.at(index), device.empty() ? Nanos{} : device.at(index)};
  for (const auto& [phase, column] : phases) sample.phases[phase] = column.at(index);
  return sample;
}

void Samples::append(const Sample& sample) {
  const auto extend = [before = size()](std::vector<Nanos>& column, Nanos time) {
    column.resize(before);
    column.push_back(time);
  };
  if (sample.device != Nanos{} || !device.empty()) extend(device, sample.device);
  for (const auto& [phase, time] : sample.phases) {
    if (time != Nanos{}) extend(phases[phase], time);
  }
  wall.push_back(sample.wall);
  for (auto& [phase, column] : phases) column.resize(size());
}

void Samples::append(const Samples& more) { appendRange(*this, more, 0, more.size()); }

Samples Samples::slice(std::size_t first, std::size_t count) const {
  Samples part;
  appendRange(part, *this, first, count);
  return part;
}

}  // namespace clferry
