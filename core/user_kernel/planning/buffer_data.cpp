#include "core/user_kernel/planning/buffer_data.hpp"

#include <QFile>
#include <QFileInfo>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/images/image_file.hpp"
#include "core/run/plan.hpp"
#include "core/storage/save_file.hpp"
#include "core/user_kernel/description/geometry.hpp"

namespace clferry::user {
namespace {

/// An image file must have the buffer's type and size. Any other file is its bytes. A buffer with
/// no size takes the file's.
Frame readInto(Buffer& buffer, const QString& path, const Names& names) {
  const Element type = buffer.type.value();
  if (hasImageEnding(path)) {
    Frame image = readImage(path, {.slices = Slices()}).frame;
    if (const auto [width, height, depth] = image.size(); buffer.size.empty()) {
      buffer.size = {std::to_string(width), std::to_string(height), std::to_string(depth)};
      buffer.size.resize(depth > 1 ? 3 : 2);
    }
    const Extent extent = extentOf(buffer, names);
    const bool fits = countIn(extent.down) == 1 ? image.size().pixels() == extent.count()
                                                : image.size() == extent.shape().size;
    if (fits && pixelOf(type) == image.shape().pixel) return image;
    throw readError(
        path, fmt::format("it is {}, and '{}' is {} {}; give an image of that size and type",
                          describe(image.shape()), buffer.name, clferry::describe(extent.size()),
                          describe(type)));
  }
  QFile file(path);
  openToRead(file);
  const auto length = static_cast<Bytes>(file.size());
  if (buffer.size.empty())
    buffer.size = {std::to_string(std::max<Bytes>(length / type.bytes(), 1))};
  const Extent extent = extentOf(buffer, names);
  if (length != extent.bytes()) {
    throw readError(path,
                    fmt::format("it has {}, and '{}' takes {} as {} {}; make the two agree",
                                countOf(length, "byte"), buffer.name, formatCount(extent.bytes()),
                                clferry::describe(extent.size()), describe(type)));
  }
  return {extent.shape(), [&](std::span<std::byte> bytes) {
            // NOLINTNEXTLINE(*-reinterpret-cast)
            if (file.read(reinterpret_cast<char*>(bytes.data()), file.size()) != file.size())
              throw readError(path, file.errorString().toStdString());
          }};
}

Frame tableOf(Buffer& buffer, const Expressions& values, const Names& names) {
  const Element type = buffer.type.value();
  if (buffer.size.empty())
    buffer.size = {std::to_string(std::max<std::size_t>(values.size() / type.storedLanes(), 1))};
  const Extent extent = extentOf(buffer, names);
  if (values.size() != extent.count() * type.storedLanes()) {
    throw InputError(fmt::format("'{}' takes {}, and is given {}; make the two agree", buffer.name,
                                 countOf(extent.count() * type.storedLanes(), "number"),
                                 values.size()));
  }
  return {extent.shape(), [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < values.size(); ++i)
              writeScalar(type.scalar, bytes, i, evaluate(values[i], names).number);
          }};
}

/// By the functions that the kernel calls on it. With several kinds or none, by the pixels.
ImageAccess accessOf(const Buffer& buffer, const KernelFile& file, PixelType pixel) {
  if (file.accesses.contains(buffer.name)) return file.accesses.at(buffer.name);
  return isFloat(pixel) ? ImageAccess::floats : exactAccessTo(pixel);
}

/// The pixels nearest to these that such an access can reach.
PixelType reachedBy(ImageAccess access, PixelType pixel) {
  if (imageFormatFor(pixel, access)) return pixel;
  if (access == ImageAccess::floats) return PixelType::f32;
  if (access == ImageAccess::signedIntegers) return PixelType::i16;
  return channelCount(pixel) == 1 ? PixelType::u8 : PixelType::rgba8;
}

bool holdsStructs(const Buffer& buffer) {
  return buffer.structure && buffer.type == Element{Scalar::u8};
}

/// A buffer of the frame's width and height has its depth too, and the bytes of a struct or a
/// packed pixel for each of its pixels.
void fitToFrame(Buffer& buffer, Shape frame, bool packedInBytes) {
  if (buffer.size != Buffer().size) return;
  if (frame.size.isVolume()) buffer.size.emplace_back("depth");
  if (holdsStructs(buffer)) {
    buffer.size.front() = fmt::format("{} * width", buffer.structure.value().bytes);
  } else if (packedInBytes && buffer.type == elementOf(frame.pixel) && !buffer.image) {
    buffer.size.front() = "3 * width";
  }
}

void fitBuffers(KernelFile& file, Shape frame) {
  const Buffer* own = file.description.frameBuffer();
  const bool packedInBytes = isPacked(frame.pixel) && (own == nullptr || !holdsStructs(*own));
  for (Buffer& buffer : file.description.buffers) {
    fitToFrame(buffer, frame, packedInBytes);
    if (buffer.type) continue;
    const ImageAccess access = accessOf(buffer, file, frame.pixel);
    buffer.image = imageFormatFor(reachedBy(access, frame.pixel), access);
    buffer.type = elementOf(buffer.image.value());
  }
}

PixelType pixelFor(const Buffer& frame, const KernelFile& file, std::optional<PixelType> wanted) {
  if (!frame.type) {
    const PixelType pixel = wanted.value_or(PixelType::f32);
    return reachedBy(accessOf(frame, file, pixel), pixel);
  }
  if (holdsStructs(frame) && frame.size == Buffer().size) {
    const StructLayout& structure = frame.structure.value();
    if (wanted && bytesPerPixel(*wanted) == structure.bytes) return *wanted;
    if (const auto pixel = pixelOf(structure)) return *pixel;
    throw InputError(fmt::format(
        "the frame '{}' is of structs that are like none of the pixel types {}; describe the "
        "buffer as an input that starts from a file",
        frame.name, nameList<PixelType>()));
  }
  if (wanted && frame.type == elementOf(*wanted)) return *wanted;
  if (const auto pixel = pixelOf(*frame.type)) return *pixel;
  throw InputError(fmt::format(
      "the frame '{}' is of the type {}, which is none of the pixel types {}; change the pointer's "
      "type, or describe the buffer as an input that starts from a file",
      frame.name, describe(*frame.type), nameList<PixelType>()));
}

void useOwnFrame(KernelFile& file, Buffer& buffer, FrameChoice& choice) {
  const Origins& origins = file.origins.at(buffer.name);
  if (!choice.image.empty() || (choice.size && choice.size != file.size)) {
    throw InputError(
        fmt::format("the description has its own frame, in '{}'; leave out --input and "
                    "--size, or take that buffer's start out",
                    buffer.name));
  }
  const Names names = namesFor(file.size.value_or(defaultSize));
  if (hasImageEnding(origins.start)) {
    choice.image = readImage(origins.start, {.slices = Slices()}).frame;
  } else {
    choice.image = origins.values.empty() ? readInto(buffer, origins.start, names)
                                          : tableOf(buffer, origins.values, names);
  }
  choice.imageName.text =
      origins.values.empty() ? QFileInfo(origins.start).fileName().toStdString() : buffer.name;
}

}  // namespace

Size frameSizeFor(const KernelFile& file, const FrameChoice& choice) {
  if (!choice.image.empty()) return choice.image.size();
  return choice.size && !(choice.givesWay && file.size) ? *choice.size
                                                        : file.size.value_or(defaultSize);
}

FrameChoice settleFrame(KernelFile& file, FrameChoice choice) {
  Description& description = file.description;
  const auto own = std::ranges::find_if(description.buffers, [](const Buffer& each) {
    return each.holds == Holds::frame && each.start == Start::data && each.type;
  });
  const Buffer* frame = description.frameBuffer();
  if (choice.givesWay && (file.size || own != description.buffers.end())) choice.size.reset();
  if (choice.givesWay && (frame == nullptr || frame->type)) choice.pixel.reset();
  if (own != description.buffers.end()) useOwnFrame(file, *own, choice);
  // A result shows whatever went into it, and its difference shows what was expected.
  QStringList sources{file.expect};
  for (const auto& [name, origins] : file.origins) sources << origins.start << origins.expect;
  choice.imageName.hidden |= std::ranges::any_of(sources, std::bind_front(hides, choice.privacy));
  if (!choice.image.empty()) {
    choice.size = choice.image.size();
    if (own == description.buffers.end() || !choice.pixel)
      choice.pixel = choice.image.shape().pixel;
  }
  if (!choice.size) choice.size = file.size.value_or(defaultSize);
  if (frame != nullptr) {
    const PixelType pixel = pixelFor(*frame, file, choice.pixel);
    if (choice.pixel.value_or(pixel) != pixel && !choice.givesWay) {
      throw InputError(
          fmt::format("the kernel takes {} pixels in '{}', and {} is {}; change one of the two",
                      name(pixel), frame->name,
                      choice.imageName.text.empty() ? "--pixel" : "'" + choice.imageName.text + "'",
                      name(choice.pixel.value())));
    }
    choice.pixel = pixel;
  } else if (choice.imageName.text.empty()) {
    choice.imageName.text = "data of its own";
  }
  const PixelType pixel = choice.pixel.emplace(choice.pixel.value_or(PixelType::f32));
  checkLimits({choice.size.value(), pixel});
  fitBuffers(file, {choice.size.value(), pixel});
  return choice;
}

Data readData(KernelFile& file, Size frame) {
  const Names names = namesFor(frame);
  Data data;
  for (Buffer& buffer : file.description.buffers) {
    Origins& origins = file.origins[buffer.name];
    if (buffer.holds == Holds::result && !file.expect.isEmpty()) {
      buffer.expect = Expect::data;
      origins.expect = std::exchange(file.expect, {});
    }
    if (buffer.start == Start::data && buffer.holds != Holds::frame) {
      data[buffer.name] = origins.values.empty() ? readInto(buffer, origins.start, names)
                                                 : tableOf(buffer, origins.values, names);
    }
    if (buffer.expect == Expect::data)
      data[buffer.expectedName()] = readInto(buffer, origins.expect, names);
  }
  return data;
}

}  // namespace clferry::user
