// Extensions' functions. Command buffers are known, and of any other only its name is.

#include "core/trace/layer/common/extensions.hpp"

#include <set>

#include "core/trace/layer/recorder/hooks.hpp"
#include "core/trace/layer/recorder/kernels.hpp"
#include "core/trace/layer/recorder/set_up.hpp"

namespace clferry::layer::recorder {
namespace {

struct CommandBuffer {
  SharedQueue queue{};  ///< Its first.
  std::set<std::string> kernels{};
  Id id = 0;  ///< Of a format::Kernel, once it has been enqueued.
};
using CommandBuffers = Handles<void*, CommandBuffer>;

/// For a function whose result is its error code.
Word timed(Call& call, const ExtensionCall& extension) {
  call.begin();
  const Word result = extension.forward();
  call.end(ExtensionCall::as<cl_int>(result));
  return result;
}

/// For one whose result may be anything.
Word timedOnly(Call& call, const auto& forward) {
  call.begin();
  const Word result = forward();
  call.end(CL_SUCCESS);
  return result;
}

Id kernelOf(void* handle, const CommandBuffer& buffer) {
  if (buffer.id != 0) return buffer.id;
  std::string names;
  for (const std::string& name : buffer.kernels) names += (names.empty() ? "" : " + ") + name;
  const Id id = addKernel(names.empty() ? "a command buffer" : names, {});
  const Lock lock;
  if (CommandBuffer* known = shared<CommandBuffers>().find(lock, handle)) known->id = id;
  return id;
}

Word replay(ExtensionCall& extension) {
  auto* handle = extension.argument<void*>(2);
  const CommandBuffer buffer = shared<CommandBuffers>().find(handle);
  const auto queues =
      listAt(extension.argument<cl_command_queue*>(1), extension.argument<cl_uint>(0));
  Call call(functionNamed(extension.name(), Action::replay),
            queues.empty() ? buffer.queue : queueOf(queues.front()),
            listAt(extension.argument<const cl_event*>(4), extension.argument<cl_uint>(3)));
  call.launch().kernel = kernelOf(handle, buffer);
  extension.setArgument(5, static_cast<void*>(call.eventPlace(extension.argument<cl_event*>(5))));
  return timed(call, extension);
}

Word makeCommandBuffer(const ExtensionCall& extension) {
  Call call(functionNamed(extension.name(), Action::other), nullptr, {});
  const Word made = timedOnly(call, [&] { return extension.forward(); });
  if (made != 0) {
    shared<CommandBuffers>().add(ExtensionCall::as<void*>(made),
                                 {queueOf(*extension.argument<cl_command_queue*>(1))});
  }
  return made;
}

/// These only change the command buffer that is their first argument.
Word changeCommandBuffer(const ExtensionCall& extension) {
  const std::string_view name = extension.name();
  auto* handle = extension.argument<void*>(0);
  if (name == "clRetainCommandBufferKHR") shared<CommandBuffers>().retain(handle);
  if (name == "clReleaseCommandBufferKHR") shared<CommandBuffers>().release(handle);
  Call call(functionNamed(name, Action::other), nullptr, {});
  const Word result = timed(call, extension);
  if (name == "clCommandNDRangeKernelKHR" && ExtensionCall::as<cl_int>(result) == CL_SUCCESS) {
    std::string kernel =
        textOf(driver().clGetKernelInfo, extension.argument<cl_kernel>(3), CL_KERNEL_FUNCTION_NAME);
    const Lock lock;
    if (CommandBuffer* buffer = shared<CommandBuffers>().find(lock, handle))
      buffer->kernels.insert(std::move(kernel));
  }
  return result;
}

Word makeQueueByExtension(ExtensionCall& extension) {
  Call call(functionNamed(extension.name(), Action::setUp), nullptr, {});
  return timedOnly(call, [&] {
    return addressOf(makeQueue(call, extension.argument<const cl_queue_properties*>(2),
                               extension.argument<cl_int*>(3),
                               [&](const cl_queue_properties* list, cl_int* error) {
                                 extension.setArgument(2, list);
                                 extension.setArgument(3, error);
                                 return ExtensionCall::as<cl_command_queue>(extension.forward());
                               }));
  });
}

struct ExtensionFunctions {
  static bool wants(std::string_view name) { return name.starts_with("cl"); }

  static void miss() {
    Call call(functionNamed("An extension that is not followed", Action::unknown), nullptr, {});
    call.setPast(now(), now(), CL_SUCCESS);
  }

  static Word call(ExtensionCall& extension) {
    const std::string_view name = extension.name();
    if (name == "clEnqueueCommandBufferKHR") return replay(extension);
    if (name == "clCreateCommandBufferKHR") return makeCommandBuffer(extension);
    if (name == "clCreateCommandQueueWithPropertiesKHR") return makeQueueByExtension(extension);
    if (name.ends_with("KHR") &&
        (name.starts_with("clCommand") ||
         (name.ends_with("CommandBufferKHR") && !name.starts_with("clRemap"))))
      return changeCommandBuffer(extension);
    Function& function =
        functionNamed(name, name.starts_with("clGet") ? Action::other : Action::unknown);
    Call call(function, knownQueue(extension.argument<cl_command_queue>(0)), {});
    return timedOnly(call, [&] { return extension.forward(); });
  }
};

}  // namespace

void recordExtensions(Table& table) {
  record<&Table::clGetExtensionFunctionAddress, &Table::clGetExtensionFunctionAddressForPlatform>(
      table, timesOnly);
  Extensions<ExtensionFunctions>::wrapIn(table);
}

}  // namespace clferry::layer::recorder
