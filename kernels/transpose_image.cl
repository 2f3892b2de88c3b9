// One pixel an item, from image to image. A GPU lays an image out in 2D blocks, so a square group
// reads a compact patch and writes one, with no tile of its own.
//
// READ, WRITE: read_imagef and write_imagef, or their forms for unsigned integers.

constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void transpose_image(read_only image2d_t in, write_only image2d_t out, uint width,
                            uint height) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.x < width && at.y < height) WRITE(out, at.yx, READ(in, exact, at));
}
