// One pixel an item: a weighted sum along its row. The taps of neighbouring items overlap, so
// nearly all reads are served by the cache.
//
// RADIUS, WEIGHTS: one half of the filter, centre first.

#include "values.h"

constant REAL weights[] = {WEIGHTS};

kernel void convolve_rows(global const CHANNEL* restrict in, global CHANNEL* restrict out,
                          uint width, uint height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  Value sum = 0;
#pragma unroll
  for (int i = -RADIUS; i <= RADIUS; ++i) {
    const int tap = min(max(x + i, 0), (int)width - 1);
    sum += weights[i < 0 ? -i : i] * LOAD_PIXEL(in, (ulong)y * width + tap);
  }
  STORE_PIXEL(sum, out, (ulong)y * width + x);
}
