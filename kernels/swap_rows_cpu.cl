// Swaps a volume's y and z on a CPU.
//
// Each work-item takes a few neighbouring rows from each of a few slices, so that both its reads
// and its writes run on through several rows. It stores whole cache lines past the caches, and
// prefetches the next slice's rows as it goes.
//
// Defines:
//   PIXEL_BYTES   the size of a pixel
//   SLICES, ROWS  a work-item's share
//
// Range: (blocks of slices, blocks of rows) in groups of one. `width` is in pixels, and `height`
// counts the slices. ALL_ROWS is the number of rows in a slice.

#include "cpu.h"

typedef struct __attribute__((packed)) { uint16 bits; } UnalignedLine;

kernel void swap_rows_cpu(global const uchar* restrict in, global uchar* restrict out, uint width,
                          uint height) {
  const ulong bytes = (ulong)width * PIXEL_BYTES;
  const ulong front = get_global_id(0) * SLICES, back = min(front + SLICES, (ulong)height);
  const ulong top = get_global_id(1) * ROWS, bottom = min(top + ROWS, (ulong)ALL_ROWS);
  for (ulong z = front; z < back; ++z) {
    for (ulong y = top; y < bottom; ++y) {
      global const uchar* from = in + (z * ALL_ROWS + y) * bytes;
      global const uchar* next = from + (z + 1 < height ? ALL_ROWS * bytes : 0);
      const ulong start = (y * height + z) * bytes;
      ulong x = 0;
      for (const ulong head = min(-start % 64, bytes); x < head; ++x) out[start + x] = from[x];
      for (; x + 64 <= bytes; x += 64) {
        PREFETCH(next + x);
        STREAM(((global const UnalignedLine*)(from + x))->bits, (global uint16*)(out + start + x));
      }
      for (; x < bytes; ++x) out[start + x] = from[x];
    }
  }
}
