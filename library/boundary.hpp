#pragma once

#include "clferry/frame.hpp"
#include "core/base/errors.hpp"
#include "core/base/frames/shape.hpp"
#include "core/engine/opencl/opencl.hpp"

// Where the installed headers meet the core. Here `Shape` is theirs and `clferry::Shape` the
// core's.
namespace clferry::v1 {

/// Calls `work`, and turns what the core and the OpenCL bindings throw into an Error.
template <class Work>
auto guarded(Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw Error(Error::Kind::input, error.what());
  } catch (const NoDeviceError& error) {
    throw Error(Error::Kind::noDevice, error.what());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw Error(Error::Kind::device, describe(error));
  }
}

clferry::PixelType inside(PixelType pixel);
PixelType outside(clferry::PixelType pixel);

/// Throws InputError past the limits.
clferry::Shape inside(Volume volume);
inline clferry::Shape inside(Shape shape) { return inside(Volume{shape}); }

}  // namespace clferry::v1
