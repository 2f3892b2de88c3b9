#include "core/layer/objects.hpp"

namespace clferry::layer {

Device deviceOf(cl_device_id handle) {
  if (const auto known = objects().devices.find(handle)) return *known;
  const auto query = driver().clGetDeviceInfo;
  const auto type = infoOf<cl_device_type>(query, handle, cl_uint{CL_DEVICE_TYPE});
  const bool shares = infoOf<cl_bool>(query, handle, cl_uint{CL_DEVICE_HOST_UNIFIED_MEMORY}) != 0 ||
                      (type & CL_DEVICE_TYPE_CPU) != 0;
  auto* platform = infoOf<cl_platform_id>(query, handle, cl_uint{CL_DEVICE_PLATFORM});
  const std::string names =
      textOf(driver().clGetPlatformInfo, platform, cl_uint{CL_PLATFORM_NAME}) + '\n' +
      textOf(query, handle, cl_uint{CL_DEVICE_NAME});
  constexpr cl_uint nvidia = 0x10de;
  const Device device{writer().newId(), shares,
                      infoOf<cl_uint>(query, handle, cl_uint{CL_DEVICE_VENDOR_ID}) == nvidia};
  writer().add(Lock(), format::Kind::device, format::Device{{}, type, device.id, shares ? 1U : 0U},
               names);
  return *objects().devices.add(handle, std::make_shared<Device>(device));
}

std::shared_ptr<Context> addContext(cl_context handle) {
  const auto query = driver().clGetContextInfo;
  auto context = std::make_shared<Context>();
  std::size_t size = 0;
  query(handle, CL_CONTEXT_DEVICES, 0, nullptr, &size);
  auto& devices = context->devices;
  devices.resize(size / sizeof(cl_device_id));
  query(handle, CL_CONTEXT_DEVICES, size, static_cast<void*>(devices.data()), nullptr);
  if (!devices.empty()) context->device = deviceOf(devices.front()).id;
  return objects().contexts.add(handle, context);
}

std::shared_ptr<Queue> addQueue(cl_command_queue handle) {
  const auto query = driver().clGetCommandQueueInfo;
  auto queue = std::make_shared<Queue>();
  queue->deviceHandle = infoOf<cl_device_id>(query, handle, cl_uint{CL_QUEUE_DEVICE});
  if (queue->deviceHandle == nullptr) return nullptr;
  queue->id = writer().newId();
  queue->device = deviceOf(queue->deviceHandle).id;
  queue->context = infoOf<cl_context>(query, handle, cl_uint{CL_QUEUE_CONTEXT});
  queue->properties = infoOf<cl_bitfield>(query, handle, cl_uint{CL_QUEUE_PROPERTIES});
  return objects().queues.add(handle, queue);
}

std::shared_ptr<Memory> addMemory(cl_mem handle) {
  const auto query = driver().clGetMemObjectInfo;
  auto memory = std::make_shared<Memory>();
  memory->id = writer().newId();
  memory->context = infoOf<cl_context>(query, handle, cl_uint{CL_MEM_CONTEXT});
  memory->flags = infoOf<cl_mem_flags>(query, handle, cl_uint{CL_MEM_FLAGS});
  memory->type = infoOf<cl_mem_object_type>(query, handle, cl_uint{CL_MEM_TYPE});
  memory->bytes = infoOf<std::size_t>(query, handle, cl_uint{CL_MEM_SIZE});
  // The host can change these without a call.
  memory->aliased = (memory->flags & CL_MEM_USE_HOST_PTR) != 0;
  auto* parent = infoOf<cl_mem>(query, handle, cl_uint{CL_MEM_ASSOCIATED_MEMOBJECT});
  if (const auto whole = objects().memories.find(parent)) {
    memory->aliased = whole->aliased = true;
    memory->hiddenFlags = whole->hiddenFlags;
  }
  if (memory->type != CL_MEM_OBJECT_BUFFER && memory->type != CL_MEM_OBJECT_PIPE) {
    const auto sizeOf = [handle](cl_image_info which) {
      return std::max<std::size_t>(infoOf<std::size_t>(driver().clGetImageInfo, handle, which), 1);
    };
    memory->pixelBytes = sizeOf(CL_IMAGE_ELEMENT_SIZE);
    memory->sides = {sizeOf(CL_IMAGE_WIDTH), sizeOf(CL_IMAGE_HEIGHT),
                     sizeOf(CL_IMAGE_DEPTH) * sizeOf(CL_IMAGE_ARRAY_SIZE)};
    memory->bytes = memory->pixelBytes * memory->sides[0] * memory->sides[1] * memory->sides[2];
  }
  return objects().memories.add(handle, memory);
}

std::shared_ptr<Kernel> addKernel(cl_kernel handle) {
  const std::string name =
      textOf(driver().clGetKernelInfo, handle, cl_uint{CL_KERNEL_FUNCTION_NAME});
  const Id text = writer().addText(Lock(), name);
  return objects().kernels.add(handle, std::make_shared<Kernel>(Kernel{text}));
}

std::shared_ptr<Queue> queueOf(cl_command_queue handle) {
  auto queue = objects().queues.find(handle);
  return queue ? queue : addQueue(handle);
}

Id deviceIn(cl_context handle) {
  const auto context = objects().contexts.find(handle);
  return context ? context->device : 0;
}

}  // namespace clferry::layer
