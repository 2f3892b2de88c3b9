// An actor's reads, writes, fills, copies and maps, and what each does to the model.

#include <cstring>

#include "tests/generated/actor.hpp"

namespace generated {
namespace {

using Sides = std::array<std::size_t, 3>;
enum class Form : std::uint8_t { linear, rectangle, image };

/// Where a region lies in an object or an array. The first of its sides is in bytes.
struct Place {
  Sides origin{};
  std::size_t rowPitch = 0;
  std::size_t slicePitch = 0;

  [[nodiscard]] std::size_t at(std::size_t row, std::size_t slice) const {
    return origin[0] + (origin[1] + row) * rowPitch + (origin[2] + slice) * slicePitch;
  }
};

struct Region {
  Form form;
  Sides sides;
  Place inObject;
  Place inHost;

  [[nodiscard]] std::size_t hostBytes() const {
    return inHost.at(sides[1], sides[2] - 1) + sides[0];
  }
  [[nodiscard]] std::string name() const {
    return std::array{"linear ", "rectangle ", "image "}[static_cast<std::size_t>(form)] +
           std::to_string(sides[0]) + "x" + std::to_string(sides[1]) + "x" +
           std::to_string(sides[2]);
  }
};

void copyRows(Sides sides, const std::uint8_t* from, const Place& source, std::uint8_t* to,
              const Place& target) {
  for (std::size_t slice = 0; slice < sides[2]; ++slice) {
    for (std::size_t row = 0; row < sides[1]; ++row) {
      std::memcpy(to + target.at(row, slice), from + source.at(row, slice), sides[0]);
    }
  }
}

Sides inPixels(Sides sides, const Object& image) {
  return {sides[0] / image.pixelBytes, sides[1], sides[2]};
}

/// `form` is for a buffer. An image has only one.
Region anyRegion(Dice& dice, const Object& object, Form form, bool whole) {
  Region region{object.isImage() ? Form::image : form, {object.size, 1, 1}, {}, {}};
  Sides& sides = region.sides;
  const std::size_t unit = std::max<std::size_t>(object.pixelBytes, 1);
  if (object.isImage()) sides = {object.rowBytes / unit, object.size / object.rowBytes, 1};
  if (region.form == Form::rectangle) {
    const auto widest = dice.pick<std::size_t>({300, 9000, 9000, object.size});
    sides[0] = dice.between(object.size / 8192 + 1,
                            std::max(std::min(widest, object.size), object.size / 8192 + 1));
    sides[2] = dice.oneIn(4) && object.size / sides[0] >= 3 ? 3 : 1;
    sides[1] = object.size / sides[0] / sides[2];
  }
  region.inObject = {{}, sides[0] * unit, sides[0] * unit * sides[1]};
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    if (whole || dice.oneIn(3)) continue;
    const std::size_t cut = dice.below(dice.oneIn(2) ? sides[axis] : sides[axis] / 8 + 1);
    region.inObject.origin[axis] = dice.below(cut + 1);
    sides[axis] -= cut;
  }
  sides[0] *= unit;
  region.inObject.origin[0] *= unit;

  Place& host = region.inHost;
  if (region.form == Form::linear) return region;
  host.rowPitch = sides[0] + (dice.oneIn(2) ? 0 : unit * dice.between(1, 9));
  host.slicePitch = host.rowPitch * (sides[1] + dice.below(2));
  if (region.form == Form::rectangle && dice.oneIn(2)) {
    host.origin = {dice.below(host.rowPitch - sides[0] + 1), dice.below(3),
                   dice.oneIn(4) ? 1U : 0U};
  }
  return region;
}

/// Reads and writes take the same arguments. With `terse`, a pitch that can be left out is.
cl_int transfer(auto linear, auto rectangle, auto image, const Call& call, const Object& object,
                bool blocking, const Region& region, bool terse, std::uint8_t* host) {
  const auto enqueue = [&](auto function, auto... where) {
    return function(call.queue, object.memory.get(), blocking ? CL_TRUE : CL_FALSE, where..., host,
                    call.waits, call.waitList, call.event);
  };
  const Sides& sides = region.sides;
  const auto rowPitch = [&](const Place& place) {
    return terse && place.rowPitch == sides[0] ? 0 : place.rowPitch;
  };
  const auto slicePitch = [&](const Place& place) {
    const bool unused = sides[2] == 1 && place.origin[2] == 0;
    return terse && (unused || place.slicePitch == place.rowPitch * sides[1]) ? 0
                                                                              : place.slicePitch;
  };
  const Place& there = region.inObject;
  const Place& here = region.inHost;
  if (region.form == Form::linear) return enqueue(linear, there.origin[0], sides[0]);
  if (region.form == Form::image) {
    return enqueue(image, inPixels(there.origin, object).data(), inPixels(sides, object).data(),
                   rowPitch(here), std::size_t{0});
  }
  return enqueue(rectangle, there.origin.data(), here.origin.data(), sides.data(), rowPitch(there),
                 slicePitch(there), rowPitch(here), slicePitch(here));
}

Form anyForm(Dice& dice, bool whole) {
  return whole || dice.oneIn(2) ? Form::linear : Form::rectangle;
}

}  // namespace

void Actor::write(const Object& object, Extent extent) {
  const bool whole = extent == Extent::whole;
  const Region region = anyRegion(dice_, object, anyForm(dice_, whole), whole);
  const std::size_t shift = object.isImage() ? 0 : dice_.below(8);
  const auto host = std::make_shared<Bytes>(dice_.bytes(shift + region.hostBytes()));
  copyRows(region.sides, host->data() + shift, region.inHost, object.model(), region.inObject);
  const Mode mode = anyMode();
  log_.note("write " + region.name() + ", blocking", mode == Mode::blocking);
  submit({&object}, mode, [&](const Call& call) {
    return transfer(clEnqueueWriteBuffer, clEnqueueWriteBufferRect, clEnqueueWriteImage, call,
                    object, mode == Mode::blocking, region, dice_.oneIn(2), host->data() + shift);
  });
  // The array is the program's again as soon as a blocking write returns.
  if (mode == Mode::blocking) std::memset(host->data(), 0, host->size());
  if (mode != Mode::blocking) checks_.emplace_back([host] {});
}

void Actor::read(const Object& object, Extent extent) {
  const bool whole = extent == Extent::whole;
  const Region region = anyRegion(dice_, object, anyForm(dice_, whole), whole);
  const std::size_t shift = object.isImage() ? 16 : dice_.between(1, 16);
  // The bytes before, between and after the rows must stay as they are.
  const auto host = std::make_shared<Bytes>(dice_.bytes(shift + region.hostBytes()));
  const auto model = std::make_shared<Bytes>(*host);
  copyRows(region.sides, object.model(), region.inObject, model->data() + shift, region.inHost);
  const Mode mode = anyMode();
  submit({&object}, mode, [&](const Call& call) {
    return transfer(clEnqueueReadBuffer, clEnqueueReadBufferRect, clEnqueueReadImage, call, object,
                    mode == Mode::blocking, region, dice_.oneIn(2), host->data() + shift);
  });
  const auto check = [=, this] { log_.expectBytes("read " + region.name(), *host, *model); };
  if (mode == Mode::blocking) check();
  if (mode != Mode::blocking) checks_.emplace_back(check);
}

void Actor::fill(const Object& object, Extent extent) {
  const Region region = anyRegion(dice_, object, Form::linear, extent == Extent::whole);
  const Place& place = region.inObject;
  std::size_t unit = object.isImage() ? object.pixelBytes : dice_.pick<std::size_t>({1, 4, 16});
  if ((place.origin[0] | region.sides[0]) % unit != 0) unit = 1;
  const Bytes pattern = dice_.bytes(unit);
  Bytes row = pattern;
  row.resize(region.sides[0]);
  for (std::size_t done = unit; done < row.size(); done *= 2) {
    std::memcpy(row.data() + done, row.data(), std::min(done, row.size() - done));
  }
  copyRows(region.sides, row.data(), {}, object.model(), place);
  submit({&object}, Mode::nonBlocking, [&](const Call& call) {
    if (!object.isImage()) {
      return clEnqueueFillBuffer(call.queue, object.memory.get(), pattern.data(), unit,
                                 place.origin[0], row.size(), call.waits, call.waitList,
                                 call.event);
    }
    std::array<cl_uint, 4> colour{pattern[0], pattern[1], pattern[2], pattern[3]};
    if (unit == sizeof colour) std::memcpy(colour.data(), pattern.data(), unit);
    return clEnqueueFillImage(
        call.queue, object.memory.get(), colour.data(), inPixels(place.origin, object).data(),
        inPixels(region.sides, object).data(), call.waits, call.waitList, call.event);
  });
}

void Actor::verify(const Object& object) {
  if (object.lacks(forbidsReads)) return read(object, Extent::whole);
  const Object copy = makeBuffer(object.size, CL_MEM_READ_WRITE);
  std::memcpy(copy.model(), object.model(), object.size);
  submit({&object, &copy}, Mode::nonBlocking, [&](const Call& call) {
    return clEnqueueCopyBuffer(call.queue, object.memory.get(), copy.memory.get(), 0, 0,
                               object.size, call.waits, call.waitList, call.event);
  });
  read(copy, Extent::whole);
}

void Actor::writeSome() {
  write(anyObject([](const Object& object) { return object.lacks(forbidsWrites); }), Extent::part);
}

void Actor::readSome() {
  read(anyObject([](const Object& object) { return object.lacks(forbidsReads); }), Extent::part);
}

void Actor::fillSome() {
  fill(anyObject([](const Object&) { return true; }), Extent::part);
}

/// Between a part of any object and the start of a buffer, in either direction.
void Actor::copySome() {
  const Object object = anyObject([](const Object&) { return true; });
  const Region region = anyRegion(dice_, object, Form::linear, false);
  const Sides& sides = region.sides;
  Object buffer = anyBuffer(0, &object);
  // PoCL 3.1 crashes in a copy between an image and a sub-buffer.
  if (buffer.size < sides[0] * sides[1] || (object.isImage() && buffer.isSubBuffer())) {
    buffer = objects_.emplace_back(makeBuffer(sides[0] * sides[1], CL_MEM_READ_WRITE));
  }
  const Place packed{{}, sides[0]};
  const bool out = dice_.oneIn(2);
  if (out) copyRows(sides, object.model(), region.inObject, buffer.model(), packed);
  if (!out) copyRows(sides, buffer.model(), packed, object.model(), region.inObject);
  submit({&object, &buffer}, Mode::nonBlocking, [&](const Call& call) {
    const auto copy = [&](auto function, auto... where) {
      return function(call.queue, (out ? object : buffer).memory.get(),
                      (out ? buffer : object).memory.get(), where..., call.waits, call.waitList,
                      call.event);
    };
    const std::size_t start = 0;
    const std::size_t first = region.inObject.origin[0];
    if (!object.isImage()) {
      return copy(clEnqueueCopyBuffer, out ? first : start, out ? start : first, sides[0]);
    }
    const Sides origin = inPixels(region.inObject.origin, object);
    const Sides pixels = inPixels(sides, object);
    return out ? copy(clEnqueueCopyImageToBuffer, origin.data(), pixels.data(), start)
               : copy(clEnqueueCopyBufferToImage, start, origin.data(), pixels.data());
  });
}

void Actor::mapSome() {
  const Object object =
      anyObject([](const Object& each) { return each.lacks(forbidsReads | forbidsWrites); });
  const Region region = anyRegion(dice_, object, Form::linear, false);
  const auto flags = dice_.pick<cl_map_flags>(
      {CL_MAP_READ, CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION});
  const cl_bool blocking = dice_.oneIn(2) ? CL_TRUE : CL_FALSE;
  Place mapped;
  void* start = nullptr;
  const Command map = submit(
      {&object}, blocking == CL_TRUE ? Mode::blocking : Mode::withEvent, [&](const Call& call) {
        cl_int error = CL_INVALID_VALUE;
        const auto enqueue = [&](auto function, auto... where) {
          return function(call.queue, object.memory.get(), blocking, flags, where..., call.waits,
                          call.waitList, call.event, &error);
        };
        start = object.isImage()
                    ? enqueue(clEnqueueMapImage, inPixels(region.inObject.origin, object).data(),
                              inPixels(region.sides, object).data(), &mapped.rowPitch, nullptr)
                    : enqueue(clEnqueueMapBuffer, region.inObject.origin[0], region.sides[0]);
        return error;
      });
  setUserEvents();
  if (blocking == CL_FALSE) await(map.event);

  auto* bytes = static_cast<std::uint8_t*>(start);
  const Place packed{{}, region.sides[0]};
  const Bytes fresh = dice_.bytes(region.sides[0] * region.sides[1]);
  if ((flags & CL_MAP_READ) != 0) {
    Bytes seen = fresh;
    Bytes model = fresh;
    copyRows(region.sides, bytes, mapped, seen.data(), packed);
    copyRows(region.sides, object.model(), region.inObject, model.data(), packed);
    log_.expectBytes("map " + region.name(), seen, model);
  }
  if (flags != CL_MAP_READ) {
    copyRows(region.sides, fresh.data(), packed, bytes, mapped);
    copyRows(region.sides, fresh.data(), packed, object.model(), region.inObject);
  }
  submit({&object}, Mode::nonBlocking, [&](const Call& call) {
    return clEnqueueUnmapMemObject(call.queue, object.memory.get(), start, call.waits,
                                   call.waitList, call.event);
  });
}

}  // namespace generated
