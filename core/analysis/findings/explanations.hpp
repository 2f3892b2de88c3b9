#pragma once

#include <string_view>

#include "core/base/settings.hpp"

namespace clferry {

/// What a finding's card says of one change to a route. The run's figures choose between the two.
struct Explanation {
  struct Words {
    std::string_view cause;  ///< The usual mechanism.
    std::string_view next;
  };

  std::string_view name;
  Words ifFaster;
  Words otherwise;
};

namespace topic {

inline constexpr Explanation pinned{
    "Pinned memory",
    {"A GPU reads pinned memory directly, while ordinary memory is first copied by the driver.",
     "Map a CL_MEM_ALLOC_HOST_PTR buffer once, and keep your frames there."},
    {"Pinning saves a copy only where a bus has to be crossed, and the frame is large.",
     "Keep your frames in ordinary memory."}};

inline constexpr Explanation staged{
    "Staging by threads",
    {"The driver copies on one core. Staging shares that copy among several.",
     "Ask Advice for the code, or try 'clferry boost' on your program."},
    {"Staging adds a copy and wakes threads, which pays only for large frames on a bus.",
     "Keep the plain call."}};

inline constexpr Explanation copyHostPtr{
    "COPY_HOST_PTR",
    {"One call makes the object and fills it, with no command to queue and wait for.",
     "Use it where each frame needs a new object anyway."},
    {"The driver must copy the frame before the call returns, and may copy it again to the device.",
     "Make the object without the flag, and write into it."}};

inline constexpr Explanation cuda{
    "CUDA",
    {"Both drive the same hardware, but each has its own compiler, and its own cost for a call.",
     "See whether the gain lasts at your frame's size before you port anything."},
    {"Both drive the same card over the same bus, and those set the limit.",
     "Stay with OpenCL, and choose the best route within it."}};

inline constexpr Explanation image{
    "An image in place of a buffer",
    {"The driver has separate code for images and for buffers, and here the first is faster.",
     "Use an image for this step, and check that your kernels read it fast enough."},
    {"An image has a layout and access calls of its own, and those cost time, most of all on a "
     "CPU.",
     "Use a buffer, unless your kernel needs a sampler."}};

inline constexpr Explanation reuse{
    "Reusing objects",
    {"A new buffer or image has to be allocated, and its pages touched, for every frame.",
     "Make your buffers and images once, before the loop."},
    {"A kept object must be written to for each frame, where a new one can be made from the frame.",
     "Make this kind of object anew for each frame."}};

/// Of a setting that is not at its default.
Explanation settingOf(AnySetting setting);

}  // namespace topic
}  // namespace clferry
