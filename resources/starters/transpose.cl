// Each work-item moves one pixel. Neighbours read side by side,
// but write a whole row apart. Can you make it faster?
//
// Ideas: another group shape, such as 16x16. Or follow the next
// step that clferry names when it explains why this is slow.

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void transpose(global const float* in, global float* out,
                      int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x < width && y < height)
    out[x * height + y] = in[y * width + x];
}
