// An actor's event callbacks. None blocks, and what one makes joins the model once it has run.

#include "tests/generated/actor.hpp"

namespace generated {

/// A new command, so that its callback is likely to run on a thread of the driver.
Command Actor::trigger() {
  const Object buffer = anyBuffer();
  const std::uint8_t value = *buffer.model();
  std::fill_n(buffer.model(), buffer.size, value);
  Command command = submit({&buffer}, Mode::withEvent, [&](const Call& call) {
    return clEnqueueFillBuffer(call.queue, buffer.memory.get(), &value, 1, 0, buffer.size,
                               call.waits, call.waitList, call.event);
  });
  must(clFlush(command.queue->handle));
  return command;
}

void Actor::enqueueInCallback() {
  const Object buffer = makeBuffer(anySize(), CL_MEM_READ_WRITE);
  const auto queue = dice_.among(queues_);
  const auto sent = std::make_shared<Bytes>(dice_.bytes(buffer.size));
  const auto write = [buffer, sent, queue, held = queue->held] {
    cl_event event = nullptr;
    must(clEnqueueWriteBuffer(held.get(), buffer.memory.get(), CL_FALSE, 0, buffer.size,
                              sent->data(), 0, nullptr, &event));
    must(clFlush(held.get()));
    *buffer.storage = {*sent, {queue, own(event, clReleaseEvent)}};
  };
  checks_.emplace_back([this, buffer, sent, done = onEvent(trigger().event, write).share()] {
    done.wait();
    await(buffer.storage->last.event);
    observe(buffer.storage->last);
    objects_.push_back(buffer);
  });
}

void Actor::createInCallback() {
  const auto made = std::make_shared<Object>();
  made->size = anySize();
  made->flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
  made->storage = std::make_shared<Storage>(dice_.bytes(made->size), Command());
  const auto create = [made, held = context()] {
    made->memory =
        own(clCreateBuffer(held.get(), made->flags, made->size, made->model(), Must().code()),
            clReleaseMemObject);
  };
  checks_.emplace_back([this, made, done = onEvent(trigger().event, create).share()] {
    done.wait();
    observe(*made);
    objects_.push_back(*made);
  });
}

void Actor::releaseInCallback() {
  const Event event = trigger().event;
  std::swap(dice_.among(objects_), objects_.back());
  auto done = onEvent(event, [memory = std::move(objects_.back().memory)] {}).share();
  objects_.pop_back();
  checks_.emplace_back([done] { done.wait(); });
}

/// The last references to the queues and the context may go here.
void Actor::releaseAllInCallback() {
  const Event event = trigger().event;
  std::vector<std::shared_ptr<void>> all{std::move(cast_.context), std::move(cast_.kernels),
                                         std::move(stir_)};
  for (Object& object : objects_) all.push_back(std::move(object.memory));
  for (const auto& queue : queues_) all.push_back(std::move(queue->held));
  onEvent(event, [held = std::move(all)] {}).wait();
}

}  // namespace generated
