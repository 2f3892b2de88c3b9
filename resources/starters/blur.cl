// A 3×3 mean. It needs no description: `in` is the frame,
// `out` is the result, and `width` and `height` are their sides.

kernel void blur(global const float* in, global float* out,
                 int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    const int row = clamp(y + dy, 0, height - 1) * width;
    for (int dx = -1; dx <= 1; ++dx)
      sum += in[row + clamp(x + dx, 0, width - 1)];
  }
  out[y * width + x] = sum / 9;
}
