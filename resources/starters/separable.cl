// A Gaussian blur in two passes: along the rows, then down the
// columns.

kernel void rows(global const float* in, global float* between,
                 constant float* weights, int radius,
                 int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int i = -radius; i <= radius; ++i) {
    const int at = y * width + clamp(x + i, 0, width - 1);
    sum += weights[radius + i] * in[at];
  }
  between[y * width + x] = sum;
}

kernel void columns(global const float* between, global float* out,
                    constant float* weights, int radius,
                    int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int i = -radius; i <= radius; ++i) {
    const int at = clamp(y + i, 0, height - 1) * width + x;
    sum += weights[radius + i] * between[at];
  }
  out[y * width + x] = sum;
}
