// Reads every byte of a buffer once: the first use that ends an upload.
//
// A group walks through one contiguous piece, 16 bytes an item at a time. On a GPU neighbouring
// items read neighbouring addresses; on a CPU a group is one item, which streams through its piece.
// Each item writes the sum of its words, so that the compiler cannot drop the reads.
//
// GROUP: the work-group size. COUNT: the 16-byte vectors that an item reads.

kernel void read_buffer(global const uchar* restrict in, global uint* restrict sums, uint width,
                        uint height) {
  const ulong bytes = (ulong)width * height * PIXEL_BYTES;
  if (bytes == 0) return;
  const ulong first = (ulong)get_group_id(0) * GROUP * COUNT + get_local_id(0);
  const ulong end = min(first + GROUP * COUNT, bytes / 16);

  uint4 sum = 0;
  // A device may read the user's memory in place, and that starts on any pixel's boundary.
  if ((uintptr_t)in % 16 == 0) {
#pragma unroll 4
    for (ulong i = first; i < end; i += GROUP) sum += ((global const uint4*)in)[i];
  } else if (PIXEL_BYTES >= 4 || (uintptr_t)in % 4 == 0) {
#pragma unroll 4
    for (ulong i = first; i < end; i += GROUP) sum += vload4(i, (global const uint*)in);
  } else {
#pragma unroll 1  // more would take registers from the aligned loop
    for (ulong i = first; i < end; i += GROUP) sum += as_uint4(vload16(i, in));
  }
  if (first == 0) {
    for (ulong i = bytes / 16 * 16; i < bytes; ++i) sum.x += (uint)in[i] << (i % 4 * 8);
  }
  sums[get_global_id(0)] = sum.x + sum.y + sum.z + sum.w;
}
