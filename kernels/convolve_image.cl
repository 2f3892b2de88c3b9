// One pixel an item: a weighted sum along its row or down its column. The sampler clamps at the
// edges, and a GPU's texture cache holds 2D patches, so it favours neither direction.
//
// RADIUS, WEIGHTS: one half of the filter, centre first. DIRECTION: 1,0 or 0,1.

#include "values.h"
#include "image_values.h"

constant float weights[] = {WEIGHTS};

kernel void convolve_image(read_only image2d_t in, write_only image2d_t out, uint width,
                           uint height) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.x >= width || at.y >= height) return;
  Value sum = 0;
  for (int i = -RADIUS; i <= RADIUS; ++i)
    sum += weights[abs(i)] * read_pixel(in, at + i * (int2)(DIRECTION));
  write_pixel(out, at, sum);
}
