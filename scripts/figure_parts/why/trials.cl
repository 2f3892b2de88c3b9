// Kernels for the what-ifs' figures.

kernel void wrong_way_round(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(1), y = get_global_id(0);
  if (x < width && y < height) out[y * width + x] = 2 * in[y * width + x] + 1;
}

kernel void transpose(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height) out[x * height + y] = in[y * width + x];
}

kernel void box(global const float* in, global float* out, int width, int height, int radius) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int dy = -radius; dy <= radius; ++dy)
    for (int dx = -radius; dx <= radius; ++dx)
      sum += in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
  out[y * width + x] = sum / ((2 * radius + 1) * (2 * radius + 1));
}

kernel void point(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height) out[y * width + x] = 2 * in[y * width + x] + 1;
}
