// One pixel an item, from image to image. A GPU lays an image out in 2D blocks, so a square group
// reads a compact patch and writes one, with no tile of its own.
//
// READ, WRITE: read_imagef and write_imagef, or their forms for integers. IMAGE: image2d_t or
// image3d_t. PLACE: xy or xyzw, to suit it. SWAPPED: the same with two letters swapped.

constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void transpose_image(read_only IMAGE in, write_only IMAGE out, uint width, uint height) {
  const int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  if (at.x < width && at.y < height) WRITE(out, at.SWAPPED, READ(in, exact, at.PLACE));
}
