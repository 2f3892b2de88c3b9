#pragma once

#include "core/trace/layer/common/program_state.hpp"
#include "core/trace/layer/recorder/call.hpp"

// What a call's record says of the data that it moves.
namespace clferry::layer::recorder {

/// Notes the object that the call is about, and gives it. Its id is 0 if it is unknown.
inline Memory noteObject(const Call& call, cl_mem handle) {
  const Memory memory = shared<Memories>().find(handle);
  call.data().object = memory.id;
  call.data().image = memory.info.pixelBytes == 0 ? 0 : 1;
  return memory;
}

inline void noteHost(const Call& call, const void* host) {
  call.data().hostAddress = addressOf(host);
  call.data().host = hostMemoryAt(host);
}

/// The bytes, and an image's sides, of a region in bytes or in the object's pixels.
inline void noteRegion(const Call& call, const std::size_t* region, const MemoryInfo& memory) {
  if (region == nullptr) return;
  call.data().bytes =
      std::max<std::size_t>(memory.pixelBytes, 1) * region[0] * region[1] * region[2];
  for (std::size_t i = 0; i < 3 && memory.pixelBytes != 0; ++i)
    call.data().pixels.at(i) = static_cast<std::uint32_t>(region[i]);
}

}  // namespace clferry::layer::recorder
