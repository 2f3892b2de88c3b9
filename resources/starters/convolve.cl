// A 7×7 tent filter. Each work-item makes a block of
// ACROSS × DOWN pixels, which share their reads.

#define RADIUS 3

float weight(int offset) {
  return (RADIUS + 1 - (int)abs(offset)) / 16.0f;
}

kernel void convolve(global const float* in, global float* out,
                     int width, int height) {
  const int left = get_global_id(0) * ACROSS;
  const int top = get_global_id(1) * DOWN;
  if (left >= width || top >= height) return;
  float sums[DOWN * ACROSS] = {0};
#pragma unroll
  for (int dy = -RADIUS; dy < DOWN + RADIUS; ++dy) {
    const int row = clamp(top + dy, 0, height - 1) * width;
#pragma unroll
    for (int dx = -RADIUS; dx < ACROSS + RADIUS; ++dx) {
      const float value = in[row + clamp(left + dx, 0, width - 1)];
#pragma unroll
      for (int i = 0; i < DOWN * ACROSS; ++i) {
        const int y = dy - i / ACROSS;
        const int x = dx - i % ACROSS;
        if (abs(y) <= RADIUS && abs(x) <= RADIUS)
          sums[i] += value * (weight(y) * weight(x));
      }
    }
  }
#pragma unroll
  for (int i = 0; i < DOWN * ACROSS; ++i) {
    const int y = top + i / ACROSS;
    const int x = left + i % ACROSS;
    if (x < width && y < height) out[y * width + x] = sums[i];
  }
}

kernel void plain(global const float* in, global float* out,
                  int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  float sum = 0;
  for (int dy = -RADIUS; dy <= RADIUS; ++dy) {
    const int row = clamp(y + dy, 0, height - 1) * width;
    for (int dx = -RADIUS; dx <= RADIUS; ++dx) {
      const float value = in[row + clamp(x + dx, 0, width - 1)];
      sum += value * weight(dy) * weight(dx);
    }
  }
  out[y * width + x] = sum;
}
