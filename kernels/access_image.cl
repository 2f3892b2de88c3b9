// The reads of access_buffer, from an image. A GPU stores an image in 2D blocks, so a column costs
// little more than a row. On a CPU an image is a buffer behind a function call.
//
// ACROSS, DOWN: the patch. TURNED: 1 if neighbouring items run down a column of the frame.

#include "values.h"
#include "image_values.h"

kernel void access_image(read_only image2d_t in, global CHANNEL* out, uint width, uint height) {
  const int x = get_global_id(TURNED), y = get_global_id(1 - TURNED);
  if (x >= width || y >= height) return;
  Value sum = 0;
  for (int i = 0; i < ACROSS * DOWN; ++i)
    sum += read_pixel(in, (int2)(x + i % ACROSS - ACROSS / 2, y + i / ACROSS - DOWN / 2));
  const ulong at = TURNED ? (ulong)x * height + y : (ulong)y * width + x;
  STORE_PIXEL(sum * (1.0f / (ACROSS * DOWN)), out, at);
}
