// Reads every pixel of an image once: the first use that ends an upload.
//
// A group walks along its rows, so each step reads a compact 2D patch, which suits a texture cache.
// Each item writes the sum of its pixels' bits, so that the compiler cannot drop the reads.
//
// COUNT: the pixels that an item reads. READ: read_imagef, or its form for integers.
// IMAGE: image2d_t or image3d_t. PLACE: xy or xyzw, to suit it.

constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void read_image(read_only IMAGE in, global uint* sums, uint width, uint height) {
  const uint y = get_global_id(1), z = get_global_id(2);
  if (y >= height) return;
  const uint step = get_local_size(0);
  const uint first = get_group_id(0) * step * COUNT + get_local_id(0);
  const uint end = min(first + step * COUNT, width);

  uint4 sum = 0;
#pragma unroll 4
  for (uint x = first; x < end; x += step)
    sum += as_uint4(READ(in, exact, ((int4)(x, y, z, 0)).PLACE));
  sums[(z * height + y) * get_global_size(0) + get_global_id(0)] = sum.x + sum.y + sum.z + sum.w;
}
