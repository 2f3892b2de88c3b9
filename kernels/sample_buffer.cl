// One pixel an item: turns and scales the frame, and interpolates between four pixels by hand. A
// square group reads a slanted patch, which crosses many rows of the buffer.
//
// COS, SIN: those of the angle, over the scale.

#include "values.h"

kernel void sample_buffer(global const CHANNEL* restrict in, global CHANNEL* restrict out,
                          uint width, uint height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  const REAL middle_x = (width - 1) / (REAL)2, middle_y = (height - 1) / (REAL)2;
  const REAL u = middle_x + COS * (x - middle_x) - SIN * (y - middle_y);
  const REAL v = middle_y + SIN * (x - middle_x) + COS * (y - middle_y);

  const int column = (int)floor(u), row = (int)floor(v);
  const REAL across = u - column, down = v - row;
  const int left = clamp(column, 0, (int)width - 1), right = clamp(column + 1, 0, (int)width - 1);
  const ulong upper = (ulong)clamp(row, 0, (int)height - 1) * width;
  const ulong lower = (ulong)clamp(row + 1, 0, (int)height - 1) * width;

  const Value above =
      (1 - across) * LOAD_PIXEL(in, upper + left) + across * LOAD_PIXEL(in, upper + right);
  const Value below =
      (1 - across) * LOAD_PIXEL(in, lower + left) + across * LOAD_PIXEL(in, lower + right);
  STORE_PIXEL((1 - down) * above + down * below, out, (ulong)y * width + x);
}
