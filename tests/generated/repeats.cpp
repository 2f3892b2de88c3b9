// What an actor does again and again, which a layer might shorten.

#include <string>

#include "tests/generated/actor.hpp"

namespace generated {

/// An object goes while a command may still be reading it, and one of its kind comes at once.
void Actor::replaceObject() {
  if (objects_.empty()) return;
  std::swap(dice_.among(objects_), objects_.back());
  if (objects_.back().isSubBuffer()) return;
  verify(objects_.back());
  Object kind = objects_.back();
  objects_.pop_back();
  kind.memory = nullptr;
  if (dice_.oneIn(3)) settle();
  addObjectLike(kind);
}

/// A build takes a driver long, so this is rare.
void Actor::buildAgain() {
  if (!dice_.oneIn(16)) return;
  const char* source = "kernel void mark(global uchar* bytes) { bytes[0] = VALUE; }";
  for (int left = 3; left > 0; --left) {
    const auto value = dice_.pick<std::uint8_t>({1, 1, 2});
    auto program =
        own(clCreateProgramWithSource(context().get(), 1, &source, nullptr, Must().code()),
            clReleaseProgram);
    const std::string options = "-DVALUE=" + std::to_string(value);
    must(clBuildProgram(program.get(), 0, nullptr, options.c_str(), nullptr, nullptr));
    const auto kernel = own(clCreateKernel(program.get(), "mark", Must().code()), clReleaseKernel);
    cl_program handle = program.get();
    if (dice_.oneIn(2)) program = nullptr;
    log_.expect("a kernel belongs to its program",
                ask<cl_program>(clGetKernelInfo, kernel.get(), CL_KERNEL_PROGRAM) == handle);
    log_.note("kernels", ask<std::size_t>(clGetProgramInfo, handle, CL_PROGRAM_NUM_KERNELS));

    const Object buffer = anyBuffer(CL_MEM_READ_ONLY);
    cl_mem memory = buffer.memory.get();
    must(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), static_cast<const void*>(&memory)));
    submit({&buffer}, Mode::nonBlocking, [&](const Call& call) {
      constexpr std::size_t one = 1;
      return clEnqueueNDRangeKernel(call.queue, kernel.get(), 1, nullptr, &one, &one, call.waits,
                                    call.waitList, call.event);
    });
    *buffer.model() = value;
    verify(buffer);
  }
}

}  // namespace generated
