// The two limits of a roofline. With no TURNS it only copies. With many, eight chains of
// multiply-adds keep the arithmetic busy, since none waits for another.

kernel void limits(global const VECTOR* restrict in, global VECTOR* restrict out, float one) {
  const size_t at = get_global_id(0);
  VECTOR value = in[at];
#if TURNS > 0
  const VECTOR zero = value;
  VECTOR a = value, b = value + 1, c = value + 2, d = value + 3;
  VECTOR e = value + 4, f = value + 5, g = value + 6, h = value + 7;
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn) {
    a = a * one + zero, b = b * one + zero, c = c * one + zero, d = d * one + zero;
    e = e * one + zero, f = f * one + zero, g = g * one + zero, h = h * one + zero;
  }
  value = a + b + c + d + e + f + g + h - 28;
#endif
  out[at] = value + one;
}
