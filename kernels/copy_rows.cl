// One row an item. That suits a CPU, where an item streams through memory. On a GPU, neighbouring
// items are a whole row apart, so every access touches a cache line of its own.

kernel void copy_rows(global const PIXEL* restrict in, global PIXEL* restrict out, uint width,
                      uint height) {
  const ulong y = get_global_id(0);
  if (y >= height) return;
  for (ulong at = y * width; at < (y + 1) * width; ++at) out[at] = in[at];
}
