#include "core/trace/layer/common/snapshots.hpp"

#include <stdexcept>

#include "core/trace/layer/common/owned.hpp"

namespace clferry::layer {

void require(bool condition, const std::string& otherwise) {
  if (!condition) throw std::runtime_error(otherwise);
}

void awaitTurnOf(const Table& cl, const KernelLaunch& launch) {
  require(!awaitsUserEvent(),
          "a user event was open at each launch, so waiting could have hung the program");
  require(!insideCallback(),
          "it was launched from a callback, so waiting could have hung the program");
  if (!launch.waitList.empty())
    cl.clWaitForEvents(static_cast<cl_uint>(launch.waitList.size()), launch.waitList.data());
  cl.clFinish(launch.queue);
}

// A copy on the device comes first, since the host may not be allowed to read the object.
std::string bytesIn(const Table& cl, cl_mem object, const MemoryInfo& memory,
                    cl_command_queue queue) {
  const auto copy =
      own(cl.clCreateBuffer(memory.context, CL_MEM_READ_WRITE, memory.bytes, nullptr, nullptr),
          cl.clReleaseMemObject);
  constexpr std::array<std::size_t, 3> corner{};
  cl_int error = memory.pixelBytes == 0
                     ? cl.clEnqueueCopyBuffer(queue, object, copy.get(), 0, 0, memory.bytes, 0,
                                              nullptr, nullptr)
                     : cl.clEnqueueCopyImageToBuffer(queue, object, copy.get(), corner.data(),
                                                     memory.sides.data(), 0, 0, nullptr, nullptr);
  std::string bytes(memory.bytes, '\0');
  if (error == CL_SUCCESS) error = cl.clFinish(queue);
  if (error == CL_SUCCESS)
    error = cl.clEnqueueReadBuffer(queue, copy.get(), CL_TRUE, 0, bytes.size(), bytes.data(), 0,
                                   nullptr, nullptr);
  require(error == CL_SUCCESS,
          "the driver would not let its buffers be read, with error " + std::to_string(error));
  return bytes;
}

bool shareBytes(const Table& cl, cl_mem one, cl_mem other) {
  const auto partOf = [&](cl_mem object) {
    const auto query = cl.clGetMemObjectInfo;
    auto* parent = infoOf<cl_mem>(query, object, CL_MEM_ASSOCIATED_MEMOBJECT);
    const auto start = infoOf<std::size_t>(query, object, CL_MEM_OFFSET);
    return std::tuple(parent == nullptr ? object : parent, start,
                      start + infoOf<std::size_t>(query, object, CL_MEM_SIZE));
  };
  const auto [whole, start, end] = partOf(one);
  const auto [otherWhole, otherStart, otherEnd] = partOf(other);
  return whole == otherWhole && start < otherEnd && otherStart < end;
}

}  // namespace clferry::layer
