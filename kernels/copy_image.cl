// One pixel an item, from image to image: the kernel between an upload and a download. A square
// group reads a compact patch and writes one.
//
// READ, WRITE: read_imagef and write_imagef, or their forms for integers. IMAGE: image2d_t or
// image3d_t. PLACE: xy or xyzw, to suit it.

constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void copy_image(read_only IMAGE in, write_only IMAGE out, uint width, uint height) {
  const int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  if (at.x < width && at.y < height) WRITE(out, at.PLACE, READ(in, exact, at.PLACE));
}
