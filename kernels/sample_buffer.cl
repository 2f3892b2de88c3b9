// One pixel an item: turns and scales the frame, and interpolates between four pixels by hand. A
// square group reads a slanted patch, which crosses many rows of the buffer.
//
// COS, SIN: those of the angle, over the scale.

#include "values.h"

kernel void sample_buffer(global const CHANNEL* restrict in, global CHANNEL* restrict out,
                          uint width, uint height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  const REAL last_x = width - 1, last_y = height - 1;
  const REAL dx = x - last_x / 2, dy = y - last_y / 2;
  const REAL u = min(max(last_x / 2 + COS * dx - SIN * dy, (REAL)0), last_x);
  const REAL v = min(max(last_y / 2 + SIN * dx + COS * dy, (REAL)0), last_y);

  const int left = u, top = v;
  const REAL across = u - left, down = v - top;
  const int right = min(left + 1, (int)width - 1);
  const ulong upper = (ulong)top * width, lower = (ulong)min(top + 1, (int)height - 1) * width;

  const Value above =
      (1 - across) * LOAD_PIXEL(in, upper + left) + across * LOAD_PIXEL(in, upper + right);
  const Value below =
      (1 - across) * LOAD_PIXEL(in, lower + left) + across * LOAD_PIXEL(in, lower + right);
  STORE_PIXEL((1 - down) * above + down * below, out, (ulong)y * width + x);
}
