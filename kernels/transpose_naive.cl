// One pixel an item. Neighbouring items read neighbouring pixels, but write a whole row apart, so
// each write touches a cache line of its own. That is what the other transposes avoid.

#include "planes.h"

kernel void transpose_naive(global const PIXEL* in, global PIXEL* out, uint width, uint height) {
  const ulong x = get_global_id(0);
  const ulong y = get_global_id(1);
  if (x < width && y < height) out[OUT_START + x * OUT_PITCH + y] = in[IN_START + y * IN_PITCH + x];
}
