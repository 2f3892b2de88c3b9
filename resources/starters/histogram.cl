// Each group counts its pixels in local memory, and then adds those counts to the result.

kernel void histogram(global const uchar* in, global uint* counts, local uint* own, int pixels) {
  for (int bin = get_local_id(0); bin < 256; bin += get_local_size(0)) own[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int at = get_global_id(0); at < pixels; at += get_global_size(0)) atomic_inc(&own[in[at]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = get_local_id(0); bin < 256; bin += get_local_size(0)) {
    if (own[bin] > 0) atomic_add(&counts[bin], own[bin]);
  }
}
