// Each group counts its pixels in local memory, and then adds
// those counts to the result.

kernel void histogram(global const uchar* in, global uint* counts,
                      local uint* own, int pixels) {
  const int first = get_local_id(0);
  const int step = get_local_size(0);
  for (int bin = first; bin < 256; bin += step) own[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < pixels; i += get_global_size(0))
    atomic_inc(&own[in[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = first; bin < 256; bin += step) {
    if (own[bin] > 0) atomic_add(&counts[bin], own[bin]);
  }
}
