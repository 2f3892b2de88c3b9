// One pixel an item: turns and scales the frame with one filtered read. A GPU clamps, fetches the
// four pixels and weighs them in hardware, though with weights of only 8 bits or so.
//
// COS, SIN: those of the angle, over the scale. FULL_SCALE: the value that the image reads as 1.

#include "values.h"

constant sampler_t bilinear =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void sample_image(read_only image2d_t in, global CHANNEL* out, uint width, uint height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  // To a sampler, the first pixel's centre is at (0.5, 0.5).
  const float2 middle = (float2)(width, height) / 2;
  const float2 offset = (float2)(x, y) + 0.5f - middle;
  const float2 from = middle + COS * offset + SIN * (float2)(-offset.y, offset.x);
  const float4 value = FULL_SCALE * read_imagef(in, bilinear, from);
#if CHANNELS == 1
  STORE_PIXEL(value.x, out, (ulong)y * width + x);
#else
  STORE_PIXEL(value, out, (ulong)y * width + x);
#endif
}
