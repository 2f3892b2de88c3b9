// The size of the gradient, from one image to another.
// The sampler deals with the border.

constant sampler_t edge =
    CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float4 slope(read_only image2d_t in, int2 at, int2 step) {
  return read_imagef(in, edge, at + step) -
         read_imagef(in, edge, at - step);
}

kernel void edges(read_only image2d_t in, write_only image2d_t out,
                  int width, int height) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.x >= width || at.y >= height) return;
  const float4 across = slope(in, at, (int2)(1, 0));
  const float4 down = slope(in, at, (int2)(0, 1));
  write_imagef(out, at, sqrt(across * across + down * down));
}
