// Writes and reads.

#include "core/layer/calls/hooks.hpp"
#include "core/layer/calls/host_data.hpp"
#include "core/layer/staging/stager.hpp"

namespace clferry::layer {
namespace {

/// How a call ends, whatever its form.
struct Ending {
  cl_bool blocking = CL_FALSE;
  cl_uint waitCount = 0;
  const cl_event* waitList = nullptr;
};

Sides sidesAt(const std::size_t* three) {
  return three == nullptr ? Sides() : Sides{three[0], three[1], three[2]};
}

template <class Host>
constexpr Direction directionOf = std::is_const_v<Host> ? Direction::up : Direction::down;

/// Notes the transfer, and stages it if `plain` says that its arguments ask for nothing unusual.
cl_int carryOut(auto& call, const Transfer& transfer, Memory* memory, Ending ending, bool plain) {
  format::Call& record = call.record();
  record.blocking = ending.blocking != CL_FALSE;
  record.bytes = transfer.bytes();
  noteHost(call, transfer.host.start);
  const bool stageable = plain && record.blocking && memory != nullptr && call.queue() != nullptr &&
                         (ending.waitCount == 0) == (ending.waitList == nullptr);
  const cl_int error = call.forward([&](cl_command_queue queue, auto... rest) {
    const Stager::Request request{transfer,
                                  queue,
                                  {ending.waitList, stageable ? ending.waitCount : 0},
                                  std::get<cl_event*>(std::tuple(rest...))};
    if (stageable && transfer.direction == Direction::up) checkLastWrite(call, request, *memory);
    const auto unstaged = [&call] { return call.passOn(); };
    return stageable ? stageTransfer(request, *call.queue(), *memory, unstaged, record)
                     : std::nullopt;
  });
  const bool hasData = transfer.direction == Direction::up || record.blocking;
  if (error == CL_SUCCESS && hasData && transfer.region[2] == 1 && memory != nullptr) {
    noteContents(call, transfer.host);
    if (transfer.direction == Direction::up) rememberWrite(call, *memory);
  }
  return error;
}

constexpr auto linear = []<class Host>(auto& call, cl_command_queue, cl_mem buffer,
                                       cl_bool blocking, std::size_t offset, std::size_t size,
                                       Host* host, cl_uint waitCount, const cl_event* waitList,
                                       cl_event*) {
  const auto memory = call.about(buffer, directionOf<Host> == Direction::up);
  call.record().offset = offset;
  const Transfer transfer{directionOf<Host>,       Transfer::Form::linear, buffer,
                          {offset, 0, 0},          {size, 1, 1},           0,
                          {bytesAt(host), size, 1}};
  return carryOut(call, transfer, memory.get(), {blocking, waitCount, waitList}, true);
};

constexpr auto rectangle = []<class Host>(
                               auto& call, cl_command_queue, cl_mem buffer, cl_bool blocking,
                               const std::size_t* origin, const std::size_t* hostOrigin,
                               const std::size_t* region, std::size_t pitch, std::size_t slicePitch,
                               std::size_t hostPitch, std::size_t hostSlicePitch, Host* host,
                               cl_uint waitCount, const cl_event* waitList, cl_event*) {
  const auto memory = call.about(buffer, directionOf<Host> == Direction::up);
  Transfer transfer{directionOf<Host>, Transfer::Form::rectangle, buffer, sidesAt(origin),
                    sidesAt(region)};
  const auto [width, height, depth] = transfer.region;
  const auto startOf = [&](Sides corner, std::size_t row, std::size_t slice) {
    return corner[0] + corner[1] * row +
           corner[2] * (slice == 0 ? row * transfer.region[1] : slice);
  };
  transfer.objectPitch = std::max<std::size_t>(pitch == 0 ? width : pitch, 1);
  transfer.host = {bytesAt(host), width, height, hostPitch == 0 ? width : hostPitch};
  if (host != nullptr)
    transfer.host.start += startOf(sidesAt(hostOrigin), transfer.host.pitch, hostSlicePitch);
  call.record().offset = startOf(transfer.origin, transfer.objectPitch, slicePitch);
  const bool plain =
      origin != nullptr && hostOrigin != nullptr && slicePitch == 0 && hostSlicePitch == 0;
  return carryOut(call, transfer, memory.get(), {blocking, waitCount, waitList}, plain);
};

constexpr auto ofImage = []<class Host>(auto& call, cl_command_queue, cl_mem image,
                                        cl_bool blocking, const std::size_t* origin,
                                        const std::size_t* region, std::size_t pitch,
                                        std::size_t slicePitch, Host* host, cl_uint waitCount,
                                        const cl_event* waitList, cl_event*) {
  const auto memory = call.about(image, directionOf<Host> == Direction::up);
  noteRegion(call, region, memory.get());
  Transfer transfer{directionOf<Host>, Transfer::Form::image, image, sidesAt(origin),
                    sidesAt(region)};
  const std::size_t pixel = memory ? memory->pixelBytes : 0;
  const std::size_t row = transfer.region[0] * pixel;
  transfer.host = {bytesAt(host), row, transfer.region[1], pitch == 0 ? row : pitch};
  if (memory) {
    const auto [x, y, z] = transfer.origin;
    call.record().offset = ((z * memory->sides[1] + y) * memory->sides[0] + x) * pixel;
  }
  return carryOut(call, transfer, memory.get(), {blocking, waitCount, waitList},
                  origin != nullptr && slicePitch == 0);
};

}  // namespace

void hookTransfers(cl_icd_dispatch& table) {
  CLFERRY_RECORD(clEnqueueWriteBuffer, linear);
  CLFERRY_RECORD(clEnqueueReadBuffer, linear);
  CLFERRY_RECORD(clEnqueueWriteBufferRect, rectangle);
  CLFERRY_RECORD(clEnqueueReadBufferRect, rectangle);
  CLFERRY_RECORD(clEnqueueWriteImage, ofImage);
  CLFERRY_RECORD(clEnqueueReadImage, ofImage);
}

}  // namespace clferry::layer
