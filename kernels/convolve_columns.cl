// One pixel an item: a weighted sum down its column. An item's taps are a whole row apart, but at
// each tap neighbouring items still read neighbouring pixels.
//
// RADIUS, WEIGHTS: one half of the filter, centre first.

#include "values.h"

constant REAL weights[] = {WEIGHTS};

kernel void convolve_columns(global const CHANNEL* restrict in, global CHANNEL* restrict out,
                             uint width, uint height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  Value sum = 0;
#pragma unroll
  for (int i = -RADIUS; i <= RADIUS; ++i) {
    const int tap = min(max(y + i, 0), (int)height - 1);
    sum += weights[i < 0 ? -i : i] * LOAD_PIXEL(in, (ulong)tap * width + x);
  }
  STORE_PIXEL(sum, out, (ulong)y * width + x);
}
