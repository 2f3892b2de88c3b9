// Copies a frame on a GPU.
//
// Each work-item moves 16 bytes, the widest single access, whatever the size of a pixel.
// Neighbouring work-items take neighbouring vectors, so their accesses merge into whole cache
// lines. There is no loop: a GPU hides the memory's latency by running many work-items at once.
//
// Defines:
//   PIXEL_BYTES  the size of a pixel
//
// Range: one work-item for each 16 bytes or part of them, in groups of any size.

kernel void copy_gpu(global const uint4* restrict in, global uint4* restrict out, uint width,
                     uint height) {
  const ulong bytes = (ulong)width * height * PIXEL_BYTES;
  const ulong vector = get_global_id(0);

  if (vector < bytes / 16) {
    out[vector] = in[vector];
  } else {
    // The frame may end in the middle of a vector.
    for (ulong at = vector * 16; at < bytes; ++at)
      ((global uchar*)out)[at] = ((global const uchar*)in)[at];
  }
}
