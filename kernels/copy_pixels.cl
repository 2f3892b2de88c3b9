// One pixel an item, from buffer to buffer: the kernel between an upload and a download.
// Neighbouring items take neighbouring pixels. It asks for no more alignment than a pixel's, so it
// also suits a user's memory that a CPU device works on in place.

kernel void copy_pixels(global const PIXEL* restrict in, global PIXEL* restrict out, uint width,
                        uint height) {
  const ulong at = get_global_id(0);
  if (at < (ulong)width * height) out[at] = in[at];
}
