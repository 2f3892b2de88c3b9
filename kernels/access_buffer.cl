// One pixel an item: the mean of a patch of 9. Neighbouring items always write neighbouring pixels,
// so only the reads differ. A buffer is stored row by row: when the items run down a column, every
// read touches a cache line of its own.
//
// ACROSS, DOWN: the patch. TURNED: 1 if neighbouring items run down a column of the frame.

#include "values.h"

kernel void access_buffer(global const CHANNEL* restrict in, global CHANNEL* restrict out,
                          uint width, uint height) {
  const int x = get_global_id(TURNED), y = get_global_id(1 - TURNED);
  if (x >= width || y >= height) return;
  Value sum = 0;
#pragma unroll
  for (int i = 0; i < ACROSS * DOWN; ++i) {
    const int column = min(max(x + i % ACROSS - ACROSS / 2, 0), (int)width - 1);
    const int row = min(max(y + i / ACROSS - DOWN / 2, 0), (int)height - 1);
    sum += LOAD_PIXEL(in, (ulong)row * width + column);
  }
  const ulong at = TURNED ? (ulong)x * height + y : (ulong)y * width + x;
  STORE_PIXEL(sum * (1 / (REAL)(ACROSS * DOWN)), out, at);
}
