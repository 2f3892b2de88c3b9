// The size of the gradient, from one image to another. The sampler deals with the border.

constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void edges(read_only image2d_t in, write_only image2d_t out, int width, int height) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.x >= width || at.y >= height) return;
  const int2 right = (int2)(1, 0);
  const int2 below = (int2)(0, 1);
  const float4 across = read_imagef(in, nearest, at + right) - read_imagef(in, nearest, at - right);
  const float4 down = read_imagef(in, nearest, at + below) - read_imagef(in, nearest, at - below);
  write_imagef(out, at, sqrt(across * across + down * down));
}
