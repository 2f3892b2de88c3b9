#include "core/engine/cuda/cuda_memory.hpp"

#include <map>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/engine/calls/call_log.hpp"

namespace clferry::cuda {
namespace {

Place bufferPlace() { return {Side::device, "CUDA buffer"}; }

/// A number that stands for something of the driver's, which `release` gives back.
std::shared_ptr<std::uint64_t> ownedNumber(std::uint64_t number, const auto& release) {
  return {new std::uint64_t(number), [release](const std::uint64_t* held) {
            release(*held);
            delete held;  // NOLINT(*-owning-memory)
          }};
}

/// The CUarray_format of a pixel's channels.
std::uint32_t formatOf(PixelType pixel) {
  static const std::map<PixelType, std::uint32_t> formats{
      {PixelType::u8, 0x01},  {PixelType::rgba8, 0x01},  {PixelType::u16, 0x02},
      {PixelType::i8, 0x08},  {PixelType::i16, 0x09},    {PixelType::f16, 0x10},
      {PixelType::f32, 0x20}, {PixelType::rgba32f, 0x20}};
  if (!formats.contains(pixel))
    throw Unsupported(fmt::format("CUDA cannot filter a texture of {}", name(pixel)));
  return formats.at(pixel);
}

}  // namespace

std::shared_ptr<std::byte> pinnedMemory(Bytes size) {
  return std::static_pointer_cast<std::byte>(owned(api().allocatePinned, api().freePinned, size));
}

Buffer::Buffer(Shape shape) : shape_(shape) {
  DevicePointer address = 0;
  api().allocate(&address, shape.bytes());
  address_ = ownedNumber(address, [](DevicePointer held) {
    api().free.unchecked(held);
    logOtherWork("cuMemFree", "CUDA buffer");
  });
  CallLog::with([&](CallLog& log) {
    log.add({.phase = {},
             .function = "cuMemAlloc",
             .arguments = formatBytes(shape.bytes()) + ", as CUDA buffer",
             .makes = bufferPlace()});
  });
}

void Buffer::startWrite(ConstRows source) const {
  api().write(address(), source.start, shape_.bytes(), nullptr);
  CallLog::with([&](CallLog& log) {
    log.addMove("cuMemcpyHtoDAsync", log.placeOf(source.start), bufferPlace(),
                formatBytes(shape_.bytes()));
  });
}

void Buffer::startRead(Rows destination) const {
  api().read(destination.start, address(), shape_.bytes(), nullptr);
  CallLog::with([&](CallLog& log) {
    log.addMove("cuMemcpyDtoHAsync", bufferPlace(), log.placeOf(destination.start),
                formatBytes(shape_.bytes()));
  });
}

void Buffer::write(ConstRows source) const {
  startWrite(source);
  api().finish();
}

void Buffer::copyTo(const Buffer& destination) const {
  api().copy(destination.address(), address(), shape_.bytes());
  api().finish();
}

Elsewhere Buffer::place() const {
  return {shape_,
          [this](Rows rows) {
            startRead(rows);
            api().finish();
          },
          [this](ConstRows rows) { write(rows); }};
}

Texture::Texture(Shape shape) {
  const ArrayDescription array{shape.size.width, shape.size.height, formatOf(shape.pixel),
                               static_cast<std::uint32_t>(channelCount(shape.pixel))};
  array_ = owned(api().createArray, api().destroyArray, &array);
  const ResourceDescription resource{.array = array_.get()};
  const TextureDescription filtered;
  TextureObject object = 0;
  api().createTexture(&object, &resource, &filtered, nullptr);
  object_ = ownedNumber(object, [](TextureObject held) { api().destroyTexture.unchecked(held); });
}

void Texture::write(ConstRows source) const {
  const Copy2d copy{{.host = source.start, .pitch = source.pitch},
                    {.type = MemoryType::array, .array = array_.get()},
                    source.rowBytes,
                    source.count};
  api().copy2d(&copy);
  api().finish();
}

}  // namespace clferry::cuda
