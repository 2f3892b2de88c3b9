// Copies a frame on a CPU.
//
// Each work-item copies one chunk, a 64-byte cache line at a time, at four places in turn. The
// processor prefetches each of the four on its own, which keeps more reads in flight than one
// would. The stores are non-temporal: an ordinary store first reads the line that it overwrites,
// which adds half as much traffic again.
//
// Defines:
//   PIXEL_BYTES  the size of a pixel
//   CHUNK_BYTES  a work-item's share, a multiple of 256. An odd multiple of 4096 is best: it puts
//                the four places at different offsets in their pages, so in different cache sets.
//
// Range: one work-item for each chunk, in groups of any size.

#ifdef __has_builtin
#if __has_builtin(__builtin_nontemporal_store)
#define STREAM(value, address) __builtin_nontemporal_store(value, address)
#endif
#endif
#ifndef STREAM
#define STREAM(value, address) (*(address) = (value))
#endif

#define PLACES 4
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
