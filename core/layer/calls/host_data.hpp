#pragma once

#include "core/layer/calls/call.hpp"
#include "core/layer/staging/stager.hpp"

// What a call's record says of the data that it moves.
namespace clferry::layer {

void noteHost(const Call& call, const void* host);
/// The bytes, and an image's sides, of a region in bytes or in the object's pixels.
void noteRegion(const Call& call, const std::size_t* region, const Memory* memory);
/// If contents are recorded. The call must have succeeded, and the rows must hold its data.
void noteContents(const Call& call, ConstRows rows);

/// If contents are recorded, for a blocking write that is about to be made. Few drivers say which
/// arguments a kernel writes to. So where the last write may be about to be repeated, this reads
/// the object back, and notes whether it still holds what that write carried.
void checkLastWrite(const Call& call, const Stager::Request& write, Memory& memory);
/// For a write whose contents have been noted.
void rememberWrite(const Call& call, Memory& memory);

}  // namespace clferry::layer
