// One pixel an item, from image to image: the kernel between an upload and a download. A square
// group reads a compact patch and writes one.
//
// READ, WRITE: read_imagef and write_imagef, or their forms for unsigned integers.

constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void copy_image(read_only image2d_t in, write_only image2d_t out, uint width, uint height) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.x < width && at.y < height) WRITE(out, at, READ(in, exact, at));
}
