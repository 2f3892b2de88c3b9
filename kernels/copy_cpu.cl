// Copies a frame on a CPU.
//
// Each work-item copies one chunk, a 64-byte cache line at a time, at several places in turn. The
// processor prefetches each place on its own, which keeps more reads in flight than one would. The
// stores are non-temporal, so the lines that they overwrite are not read first.
//
// Defines:
//   PIXEL_BYTES  the size of a pixel
//   PLACES       how many places a chunk is copied at
//   CHUNK_BYTES  a work-item's share, a multiple of 64 * PLACES. An odd multiple of 4096 is best:
//                it gives the places different offsets in their pages, so different cache sets.
//
// Range: one work-item for each chunk, in groups of any size.

#include "cpu.h"

#define CHUNK_LINES (CHUNK_BYTES / 64)
#define PLACE_LINES (CHUNK_LINES / PLACES)

kernel void copy_cpu(global const uint16* restrict in, global uint16* restrict out, uint width,
                     uint height) {
  const ulong bytes = (ulong)width * height * PIXEL_BYTES;
  const ulong lines = bytes / 64;
  const ulong first = (ulong)get_global_id(0) * CHUNK_LINES;

  if (first + CHUNK_LINES <= lines) {
    for (ulong line = first; line < first + PLACE_LINES; ++line) {
#pragma unroll
      for (int place = 0; place < PLACES; ++place) {
        const ulong at = line + place * PLACE_LINES;
        STREAM(in[at], out + at);
      }
    }
  } else if (first <= lines) {
    // The frame ends in this chunk, perhaps in the middle of a line.
    for (ulong at = first; at < lines; ++at) STREAM(in[at], out + at);
    for (ulong at = lines * 64; at < bytes; ++at)
      ((global uchar*)out)[at] = ((global const uchar*)in)[at];
  }
}
