// A transpose's body, for range = ["width", "divide_up(height, 16) + 1"]
const int x = get_global_id(0);
// 16 floats fill a cache line. Start where one starts in `out`.
const int top = get_global_id(1) * 16 - x * height % 16;
if (x >= width || top >= height) return;
if (top < 0 || top + 16 > height) {  // Part of a line, at either end
  for (int y = max(top, 0); y < min(top + 16, height); ++y)
    out[x * height + y] = in[y * width + x];
  return;
}
float line[16];
#pragma unroll
for (int i = 0; i < 16; ++i) line[i] = in[(top + i) * width + x];
// An ordinary store would first fetch the line that it replaces.
__builtin_nontemporal_store(vload16(0, line),
                            (global float16*)(out + x * height + top));
