// Calls that the specification says must fail. They leave no trace, and wait for nothing.

#include "tests/generated/actor.hpp"

namespace generated {

void Actor::callWrongly() {
  const Object object = anyObject([](const Object&) { return true; });
  cl_command_queue queue = dice_.among(queues_)->handle;
  const Bytes before = dice_.bytes(object.size + object.rowBytes + 1);
  Bytes host = before;
  const bool reads = dice_.oneIn(2);
  const bool asRectangle = dice_.oneIn(2);
  const cl_bool blocking = dice_.oneIn(4) ? CL_FALSE : CL_TRUE;

  // A valid transfer of the whole object, of which one argument is then spoilt.
  std::array<std::size_t, 3> origin{};
  std::array<std::size_t, 3> sides{object.size, 1, 1};
  if (object.isImage())
    sides = {object.rowBytes / object.pixelBytes, object.size / object.rowBytes, 1};
  std::uint8_t* data = host.data();
  cl_event none = nullptr;
  cl_event event = nullptr;
  Call call{queue, 0, nullptr, &event};
  if (object.lacks(reads ? forbidsReads : forbidsWrites)) {
    switch (dice_.below(6)) {
      case 0: ++origin[0]; break;
      case 1: ++sides[object.isImage() ? 1 : 0]; break;
      case 2: data = nullptr; break;
      case 3: call.waits = 1; break;
      case 4: call.waitList = &none; break;
      default: call = {queue, 1, &none, &event};
    }
  }

  const auto enqueue = [&](auto reader, auto writer, auto... where) {
    const auto with = [&](auto function) {
      return function(queue, object.memory.get(), blocking, where..., data, call.waits,
                      call.waitList, call.event);
    };
    return reads ? with(reader) : with(writer);
  };
  const std::array<std::size_t, 3> corner{};
  const std::size_t tight = 0;
  cl_int error = CL_SUCCESS;
  if (object.isImage()) {
    error =
        enqueue(clEnqueueReadImage, clEnqueueWriteImage, origin.data(), sides.data(), tight, tight);
  } else if (asRectangle) {
    error = enqueue(clEnqueueReadBufferRect, clEnqueueWriteBufferRect, origin.data(), corner.data(),
                    sides.data(), tight, tight, tight, tight);
  } else {
    error = enqueue(clEnqueueReadBuffer, clEnqueueWriteBuffer, origin[0], sides[0]);
  }
  log_.note("error", error);
  log_.expect("the call fails and gives no event", error != CL_SUCCESS && event == nullptr);
  log_.expectBytes("the array of a failed call", host, before);

  // Flags that exclude each other, or that do not fit the pointer.
  const auto flags = dice_.pick<cl_mem_flags>(
      {CL_MEM_READ_WRITE, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR,
       CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR});
  // NVIDIA's driver takes some of them.
  cl_mem made = clCreateBuffer(context().get(), flags, object.size, host.data(), &error);
  if (made != nullptr) clReleaseMemObject(made);
  log_.note("error", error);
}

}  // namespace generated
