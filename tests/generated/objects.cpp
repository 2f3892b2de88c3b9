// How an actor makes, questions and releases its queues and memory objects.

#include "tests/generated/actor.hpp"

namespace generated {

/// A program that has released its context gets it back from a queue, as PyOpenCL does.
Owned<cl_context> Actor::context() {
  if (cast_.context) return cast_.context;
  auto* handle = ask<cl_context>(clGetCommandQueueInfo, queues_.front()->handle, CL_QUEUE_CONTEXT);
  must(clRetainContext(handle));
  return own(handle, clReleaseContext);
}

std::size_t Actor::anySize() {
  constexpr std::size_t page = 4096;
  const std::size_t pages = dice_.between(1, cast_.mostBytes / page);
  return dice_.pick({dice_.between(1, 300), pages * page, pages * page + 1,
                     pages * page - dice_.below(page), pages * page - dice_.below(page)});
}

Object Actor::makeBuffer(std::size_t size, cl_mem_flags flags) {
  Object made{nullptr, std::make_shared<Storage>(dice_.bytes(size), Command()), flags, size};
  made.memory = own(clCreateBuffer(context().get(), flags | CL_MEM_COPY_HOST_PTR, size,
                                   made.model(), Must().code()),
                    clReleaseMemObject);
  return made;
}

Object Actor::anyObject(const std::function<bool(const Object&)>& suits) {
  std::vector<const Object*> suited;
  for (const Object& object : objects_) {
    if (suits(object)) suited.push_back(&object);
  }
  if (!suited.empty()) return *dice_.among(suited);
  return objects_.emplace_back(makeBuffer(anySize(), CL_MEM_READ_WRITE));
}

Object Actor::anyBuffer(cl_mem_flags without, const Object* apartFrom) {
  return anyObject([&](const Object& object) {
    return !object.isImage() && object.lacks(without) &&
           (apartFrom == nullptr || object.storage != apartFrom->storage);
  });
}

void Actor::observe(const Object& object) {
  cl_mem memory = object.memory.get();
  log_.note("flags", ask<cl_mem_flags>(clGetMemObjectInfo, memory, CL_MEM_FLAGS));
  log_.note("size", ask<std::size_t>(clGetMemObjectInfo, memory, CL_MEM_SIZE));
  log_.note("offset", ask<std::size_t>(clGetMemObjectInfo, memory, CL_MEM_OFFSET));
  log_.note("host pointer is mine",
            ask<void*>(clGetMemObjectInfo, memory, CL_MEM_HOST_PTR) == object.host);
  log_.note("context is mine",
            ask<cl_context>(clGetMemObjectInfo, memory, CL_MEM_CONTEXT) == contextHandle_);
  if (!object.isImage()) return;
  log_.note("row pitch", ask<std::size_t>(clGetImageInfo, memory, CL_IMAGE_ROW_PITCH));
}

void Actor::addObject() {
  Object made;
  made.size = anySize();
  made.flags = dice_.pick<cl_mem_flags>(
      {0, CL_MEM_READ_WRITE, CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY});
  made.flags |= dice_.pick<cl_mem_flags>({0, 0, 0, CL_MEM_COPY_HOST_PTR, CL_MEM_COPY_HOST_PTR,
                                          CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR,
                                          CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR});
  if (dice_.oneIn(3) && cast_.device->hasImages) {
    constexpr std::size_t longestSide = 4096;
    made.pixelBytes = dice_.pick<std::size_t>({4, 16});
    const std::size_t pixels = made.size / made.pixelBytes + 1;
    const std::size_t width =
        dice_.between(pixels / longestSide + 1, std::min(pixels, longestSide));
    made.rowBytes = width * made.pixelBytes;
    made.size = pixels / width * made.rowBytes;
  } else if (dice_.oneIn(5)) {
    made.flags |= dice_.pick<cl_mem_flags>(
        {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY});
  }
  addObjectLike(made);
}

void Actor::addObjectLike(Object made) {
  made.storage = std::make_shared<Storage>(dice_.bytes(made.size), Command());
  const bool hasData = !made.lacks(CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR);
  auto data = hasData ? std::make_shared<Bytes>(made.storage->model) : nullptr;
  std::uint8_t* host = hasData ? data->data() : nullptr;

  cl_mem memory = nullptr;
  if (made.isImage()) {
    const cl_channel_type channel = made.pixelBytes == 4 ? CL_UNSIGNED_INT8 : CL_UNSIGNED_INT32;
    const cl_image_format format{CL_RGBA, channel};
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = made.rowBytes / made.pixelBytes;
    shape.image_height = made.size / made.rowBytes;
    shape.image_row_pitch = hasData && dice_.oneIn(2) ? made.rowBytes : 0;
    memory = clCreateImage(context().get(), made.flags, &format, &shape, host, Must().code());
  } else {
    memory = clCreateBuffer(context().get(), made.flags, made.size, host, Must().code());
  }
  made.memory = own(memory, clReleaseMemObject);

  if (!made.lacks(CL_MEM_COPY_HOST_PTR)) std::ranges::fill(*data, 0);
  if (!made.lacks(CL_MEM_USE_HOST_PTR)) made.host = host;
  if (dice_.oneIn(3) || made.host != nullptr) {
    // The driver may use the host's array until it destroys the object.
    destructions_.push_back(onDestruction(memory, clSetMemObjectDestructorCallback, [data] {}));
  }
  observe(made);
  if (!hasData) {
    made.lacks(forbidsWrites) && !dice_.oneIn(4) ? write(made, Extent::whole)
                                                 : fill(made, Extent::whole);
  }
  objects_.push_back(made);
}

void Actor::addSubBuffer() {
  Object part =
      anyObject([](const Object& object) { return !object.isImage() && !object.isSubBuffer(); });
  if (part.size == 1) return;
  const std::size_t alignment = cast_.device->subBufferAlignment;
  part.offset = dice_.below(part.size / 2) / alignment * alignment;
  part.size = dice_.between(1, part.size - part.offset - 1);
  if (part.host != nullptr) part.host += part.offset;
  const cl_buffer_region region{part.offset, part.size};
  const cl_mem_flags limit =
      dice_.oneIn(6) && part.lacks(forbidsReads | forbidsWrites) ? CL_MEM_HOST_READ_ONLY : 0;
  part.flags |= limit;
  part.memory = own(clCreateSubBuffer(part.memory.get(), limit, CL_BUFFER_CREATE_TYPE_REGION,
                                      &region, Must().code()),
                    clReleaseMemObject);
  observe(part);
  objects_.push_back(part);
}

void Actor::releaseObject() {
  if (objects_.empty()) return;
  std::swap(dice_.among(objects_), objects_.back());
  const Object object = objects_.back();
  objects_.pop_back();
  observe(object);
  if (dice_.oneIn(2)) verify(object);
}

/// Each new reference takes the place of an older one, which is then released.
void Actor::retainAndRelease() {
  const auto renew = [](auto& held, auto retain, auto release) {
    if (!held) return;
    must(retain(held.get()));
    held = own(held.get(), release);
  };
  renew(cast_.context, clRetainContext, clReleaseContext);
  renew(stir_, clRetainKernel, clReleaseKernel);
  renew(dice_.among(queues_)->held, clRetainCommandQueue, clReleaseCommandQueue);
  if (!objects_.empty()) renew(dice_.among(objects_).memory, clRetainMemObject, clReleaseMemObject);
  if (!pending_.empty()) renew(dice_.among(pending_).event, clRetainEvent, clReleaseEvent);
}

void Actor::addQueue() {
  queues_.push_back(std::make_shared<Queue>(*cast_.device, context().get(), dice_));
}

void Actor::releaseQueue() {
  if (queues_.size() == 1) return;
  // A release flushes the queue, and a driver may wait for its commands there.
  setUserEvents();
  std::swap(dice_.among(queues_), queues_.back());
  const Command end = pending_.emplace_back(marker(queues_.back()));
  queues_.pop_back();
  for (const Object& object : objects_) {
    if (object.storage->last.queue == end.queue) object.storage->last = end;
  }
  must(clFlush(end.queue->handle));
  end.queue->held = nullptr;
}

void Actor::observeQueue() {
  const Queue& queue = *dice_.among(queues_);
  log_.expect("a queue has the properties that it was made with",
              ask<cl_bitfield>(clGetCommandQueueInfo, queue.handle, CL_QUEUE_PROPERTIES) ==
                  queue.properties);
  std::array<cl_queue_properties, 8> list{};
  std::size_t size = 0;
  for (const std::size_t room : {sizeof list, sizeof list[0]}) {
    log_.note("error", clGetCommandQueueInfo(queue.handle, CL_QUEUE_PROPERTIES_ARRAY, room,
                                             list.data(), room == sizeof list ? &size : nullptr));
  }
  log_.note("size of its list", size);
  for (const auto entry : std::span(list).first(size / sizeof list[0])) log_.note("entry", entry);
}

}  // namespace generated
