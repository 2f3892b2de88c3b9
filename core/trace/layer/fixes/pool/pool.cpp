// The fix `pool`: which of the program's objects are reused, and what the program sees of them.

#include "core/trace/layer/common/per_context.hpp"
#include "core/trace/layer/common/transfer.hpp"
#include "core/trace/layer/fixes/pool/commands.hpp"
#include "core/trace/layer/fixes/pool/shelf.hpp"

namespace clferry::layer::pool {
namespace {

constexpr cl_mem_flags forbidsWrites = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY;
constexpr cl_mem_flags ordinaryFlags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY |
                                       CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR |
                                       CL_MEM_HOST_WRITE_ONLY | forbidsWrites;

bool copies(const Kind& kind) { return (kind.flags & CL_MEM_COPY_HOST_PTR) != 0; }

/// Whether a released object could stand for the one that this call makes.
bool isReusable(const Kind& kind, const void* host) {
  if ((kind.flags & ~ordinaryFlags) != 0 || copies(kind) != (host != nullptr)) return false;
  // An image may report the pointer that it was copied from.
  return seesAllCommands() &&
         (!copies(kind) || (!kind.isImage() && (kind.flags & forbidsWrites) == 0));
}

/// The copy waits for the driver, whose thread may be in a callback that waits for this one.
bool mayCopyFrom(const void* host) { return !usesCallbacks() && mayTouch(host); }

bool copyInto(const Object& object, const void* host, Shelf& shelf) {
  const auto queue = shelf.queue();
  return queue &&
         driver().clEnqueueWriteBuffer(queue.get(), object.handle, CL_TRUE, 0, object.bytes, host,
                                       0, nullptr, nullptr) == CL_SUCCESS &&
         driver().clFinish(queue.get()) == CL_SUCCESS;
}

cl_mem reused(const Kind& kind, const void* host) {
  const auto shelf = PerContext<Shelf>::of(kind.context);
  const auto object = shelf ? shelf->take(kind) : nullptr;
  if (!object) return nullptr;
  // Nothing else can reach it now.
  object->uses.clear();
  object->zeroes = nullptr;
  object->zeroedIn = nullptr;
  object->stale = !copies(kind);
  if (copies(kind) && !copyInto(*object, host, *shelf)) {
    driver().clReleaseMemObject(object->handle);
    return nullptr;
  }
  shared<Objects>().add(object->handle, object);
  run().count(object->bytes);
  return object->handle;
}

/// `plain` is the driver's own way. `simple` is false where the arguments say more than the kind.
cl_mem create(const Kind& kind, bool simple, const void* host, cl_int* error,
              const std::function<cl_mem()>& plain) {
  const bool reusable = simple && isReusable(kind, host) && (!copies(kind) || mayCopyFrom(host));
  if (cl_mem old = reusable ? reused(kind, host) : nullptr) {
    if (error != nullptr) *error = CL_SUCCESS;
    return old;
  }
  cl_mem made = plain();
  if (made == nullptr && Shelf::giveAllBack()) made = plain();
  if (made == nullptr) return made;
  const Bytes bytes = kind.isImage() ? memoryInfoOf(driver(), made).bytes : kind.elements();
  const auto object = std::make_shared<Object>(made, kind, bytes);
  object->reusable = reusable;
  shared<Objects>().add(made, object);
  return made;
}

/// From now on the object is really released when the program lets it go.
std::shared_ptr<Object> exempt(cl_mem handle) {
  auto object = shared<Objects>().find(handle);
  const Lock lock;
  if (object) object->reusable = false;
  return object;
}

cl_mem asViewOf(cl_mem parent, cl_mem made) {
  if (auto object = made == nullptr ? nullptr : exempt(parent))
    shared<Objects>().add(made, std::move(object));
  return made;
}

cl_mem createImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                   const cl_image_desc* shape, const void* host, cl_int* error,
                   const std::function<cl_mem()>& plain) {
  if (format == nullptr || shape == nullptr) return plain();
  if (shape->buffer != nullptr) return asViewOf(shape->buffer, plain());
  const bool volume = shape->image_type == CL_MEM_OBJECT_IMAGE3D;
  const bool simple = (volume || shape->image_type == CL_MEM_OBJECT_IMAGE2D) &&
                      shape->image_row_pitch == 0 && shape->image_slice_pitch == 0 &&
                      shape->num_mip_levels == 0 && shape->num_samples == 0;
  const Sides sides{shape->image_width, shape->image_height, volume ? shape->image_depth : 1};
  return create({context, flags, shape->image_type, sides, format->image_channel_order,
                 format->image_channel_data_type},
                simple, host, error, plain);
}

void reuseInCreations(Table& table) {
  wrap<&Table::clCreateBuffer>(table, [](auto next, cl_context context, cl_mem_flags flags,
                                         std::size_t size, void* host, cl_int* error) {
    const auto plain = [&] { return next(context, flags, size, host, error); };
    return create({.context = context, .flags = flags, .sides = {size, 1, 1}}, true, host, error,
                  std::cref(plain));
  });
  wrap<&Table::clCreateImage>(table, [](auto next, auto... arguments) {
    const auto plain = [&] { return next(arguments...); };
    return createImage(arguments..., std::cref(plain));
  });
  wrap<&Table::clCreateImage2D>(
      table, [](auto next, auto context, auto flags, auto format, std::size_t width,
                std::size_t height, std::size_t pitch, void* host, cl_int* error) {
        const auto plain = [&] {
          return next(context, flags, format, width, height, pitch, host, error);
        };
        cl_image_desc shape{};
        std::tie(shape.image_type, shape.image_width, shape.image_height, shape.image_row_pitch) =
            std::tuple(cl_mem_object_type{CL_MEM_OBJECT_IMAGE2D}, width, height, pitch);
        return createImage(context, flags, format, &shape, host, error, std::cref(plain));
      });
  wrap<&Table::clCreateSubBuffer>(table, [](auto next, cl_mem parent, auto... rest) {
    return asViewOf(parent, next(parent, rest...));
  });
  wrap<&Table::clCreateImageWithProperties>(table, [](auto next, auto... arguments) {
    const auto* shape = std::get<const cl_image_desc*>(std::tuple(arguments...));
    return asViewOf(shape == nullptr ? nullptr : shape->buffer, next(arguments...));
  });
  wrap<&Table::clCreateBufferWithProperties, &Table::clCreateImageWithProperties,
       &Table::clCreateImage3D, &Table::clCreatePipe, &Table::clSVMAlloc>(
      table, [](auto next, auto... arguments) {
        auto* made = next(arguments...);
        return made == nullptr && Shelf::giveAllBack() ? next(arguments...) : made;
      });
}

bool keep(const std::shared_ptr<Object>& object) {
  if (const Lock lock; !object->reusable || object->maps != 0) return false;
  const auto shelf = PerContext<Shelf>::of(object->kind.context);
  return shelf && shelf->keep(object);
}

void keepReleased(Table& table) {
  wrap<&Table::clRetainMemObject>(table, [](auto next, cl_mem handle) {
    shared<Objects>().retain(handle);
    return next(handle);
  });
  wrap<&Table::clReleaseMemObject>(table, [](auto next, cl_mem handle) {
    const auto last = shared<Objects>().release(handle);
    return last && keep(*last) ? CL_SUCCESS : next(handle);
  });
  wrap<&Table::clSetMemObjectDestructorCallback>(table, [](auto next, cl_mem handle, auto... rest) {
    exempt(handle);
    return next(handle, rest...);
  });
}

}  // namespace
}  // namespace clferry::layer::pool

void clferry::layer::reuseObjects(Table& table, FixRun run) {
  pool::driver() = table;
  pool::run() = run;
  pool::isAwake() = run.forced();
  PerContext<pool::Shelf>::follow(table);
  pool::followCommands(table);
  pool::reuseInCreations(table);
  pool::keepReleased(table);
}
