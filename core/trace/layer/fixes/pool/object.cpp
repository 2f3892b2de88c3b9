#include "core/trace/layer/fixes/pool/object.hpp"

namespace clferry::layer::pool {
namespace {

std::atomic<Bytes>& bytesOfObjects() { return shared<std::atomic<Bytes>, Object>(); }

}  // namespace

cl_int Kind::enqueueZeroes(cl_command_queue queue, cl_mem object, cl_event* event) const {
  constexpr std::array<cl_uint, 4> zero{};
  constexpr Sides corner{};
  if (isImage()) {
    return driver().clEnqueueFillImage(queue, object, zero.data(), corner.data(), sides.data(), 0,
                                       nullptr, event);
  }
  const std::size_t pattern = sides[0] % sizeof zero[0] == 0 ? sizeof zero[0] : 1;
  return driver().clEnqueueFillBuffer(queue, object, zero.data(), pattern, 0, sides[0], 0, nullptr,
                                      event);
}

Object::Object(cl_mem own, const Kind& itsKind, Bytes size)
    : handle(own), kind(itsKind), bytes(size) {
  bytesOfObjects() += bytes;
}

Object::~Object() { bytesOfObjects() -= bytes; }

Bytes Object::allBytes() { return bytesOfObjects(); }

void Object::noteUse(const Lock&, const std::shared_ptr<Progress>& queue, std::uint64_t command) {
  const auto known = std::ranges::find(uses, queue, &decltype(uses)::value_type::first);
  if (known != uses.end()) {
    known->second = command;
  } else if (constexpr std::size_t mostQueues = 8; queue && uses.size() < mostQueues) {
    uses.emplace_back(queue, command);
  } else {
    reusable = false;
  }
}

bool Object::isIdle(const Lock&) const {
  return std::ranges::all_of(uses, [](const auto& use) { return use.first->done >= use.second; });
}

bool isComplete(const Owned<cl_event>& event) {
  cl_int status = CL_QUEUED;
  driver().clGetEventInfo(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                          nullptr);
  return status == CL_COMPLETE;
}

}  // namespace clferry::layer::pool
