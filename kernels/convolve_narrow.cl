// Blurs a frame of 8- or 16-bit pixels with a separable Gaussian on a GPU, in one pass over memory.
//
// Such a frame has so few bytes that the instructions limit the speed, not the memory. So nothing
// goes through local memory, and pixels are read and written as whole words. Each work-item walks
// down a strip. It sums along each row as it arrives, keeps the last TAPS of those sums in
// registers, and sums down them. Rows are asked for AHEAD steps early, which hides the wait.
//
// Defines, besides those of values.h, whose CHANNELS must be 1:
//   RADIUS, WEIGHTS  the filter's reach, from 1 to 4, and its RADIUS + 1 weights from the centre out
//   RUN              the strip's width in pixels, a multiple of 4 that divides the frame's width
//   TURNS            the strip's height, in TAPS rows
//
// Range: (strips across, strips down), in groups of any size.

#include "values.h"

#define TAPS (2 * RADIUS + 1)
#define AHEAD 3
#define HALO 4  // pixels read on either side
#define BITS (8 * sizeof(CHANNEL))
#define PER_WORD (32 / BITS)
#define MASK ((1u << BITS) - 1)
#define ONES (~0u / MASK)  // a word in which every pixel is 1

// The weights add up to 1, so signed pixels can be moved into the unsigned range and back.
#ifdef SIGNED_INTEGERS
#define SIGNS (ONES << (BITS - 1))
#else
#define SIGNS 0
#endif

// From 2^23 on, a float's lowest bits count whole numbers. So an addition converts and rounds. That
// is faster than a GPU's own conversion, except from bytes.
#define WHOLE 0x1p23f

#define UNROLLED _Pragma("unroll")
#define INLINE __attribute__((always_inline))
#define WORDS(pixels) \
  struct __attribute__((aligned((pixels) * sizeof(CHANNEL)))) { uint words[(pixels) / PER_WORD]; }

typedef WORDS(RUN) Run;
typedef WORDS(HALO) Halo;
typedef struct { Run own; Halo left, right; } Row;

constant float weights[RADIUS + 1] = {WEIGHTS};

INLINE void fetch(global const CHANNEL* strip, int y, uint width, uint height, bool first,
                  bool last, Row* row) {
  global const CHANNEL* from = strip + (ulong)(uint)clamp(y, 0, (int)height - 1) * width;
  row->own = *(global const Run*)from;
  if (!first) row->left = *(global const Halo*)(from - HALO);
  if (!last) row->right = *(global const Halo*)(from + RUN);
}

// Beyond the frame's edge, its outermost pixel repeats.
INLINE void sum_along(const Row* row, bool first, bool last, float* sums) {
  const uint before = (row->own.words[0] & MASK) * ONES;
  const uint after = (row->own.words[RUN / PER_WORD - 1] >> (32 - BITS)) * ONES;
  float values[HALO + RUN + HALO];
  UNROLLED
  for (int i = 0; i < HALO + RUN + HALO; ++i) {
    const uint word = i < HALO         ? (first ? before : row->left.words[i / PER_WORD])
                      : i < HALO + RUN ? row->own.words[(i - HALO) / PER_WORD]
                      : last           ? after
                                       : row->right.words[(i - HALO - RUN) / PER_WORD];
    const uint pixel = (word ^ SIGNS) >> (i % PER_WORD * BITS) & MASK;
    values[i] = BITS == 8 ? (float)pixel : as_float(pixel | as_uint(WHOLE)) - WHOLE;
  }
  UNROLLED
  for (int i = 0; i < RUN; ++i) {
    const float* centre = values + HALO + i;
    sums[i] = weights[0] * centre[0];
    UNROLLED
    for (int k = 1; k <= RADIUS; ++k) sums[i] += weights[k] * (centre[-k] + centre[k]);
  }
}

// `rows` is a ring, in which the topmost is at `top`.
INLINE Run sum_down(float rows[TAPS][RUN], int top) {
  Run run = {{0}};
  UNROLLED
  for (int i = 0; i < RUN; ++i) {
    const int centre = top + RADIUS;
    float sum = weights[0] * rows[centre % TAPS][i];
    UNROLLED
    for (int k = 1; k <= RADIUS; ++k)
      sum += weights[k] * (rows[(centre - k) % TAPS][i] + rows[(centre + k) % TAPS][i]);
    run.words[i / PER_WORD] += (as_uint(sum + WHOLE) - as_uint(WHOLE)) << (i % PER_WORD * BITS);
  }
  UNROLLED
  for (int i = 0; i < RUN / PER_WORD; ++i) run.words[i] ^= SIGNS;
  return run;
}

kernel void convolve_narrow(global const CHANNEL* restrict in, global CHANNEL* restrict out,
                            uint width, uint height) {
  const uint x = get_global_id(0) * RUN;
  const int top = get_global_id(1) * TURNS * TAPS, bottom = min(top + TURNS * TAPS, (int)height);
  if (x >= width) return;
  const bool first = x == 0, last = x + RUN == width;

  // Both are rings. A turn goes round them once, so every index is known to the compiler.
  Row fetched[TAPS];
  float along[TAPS][RUN];
#define FETCH(row, y) fetch(in + x, (y) - RADIUS + (row), width, height, first, last, fetched + (row) % TAPS)
#define ADVANCE(row, y) \
  (sum_along(fetched + (row) % TAPS, first, last, along[(row) % TAPS]), FETCH((row) + AHEAD, y))

  UNROLLED
  for (int row = 0; row < AHEAD; ++row) FETCH(row, top);
  UNROLLED
  for (int row = 0; row < TAPS - 1; ++row) ADVANCE(row, top);
#pragma unroll 1
  for (int y = top; y < bottom; y += TAPS) {
    UNROLLED
    for (int row = 0; row < TAPS; ++row) {
      ADVANCE(row + TAPS - 1, y);
      const Run run = sum_down(along, row);
      if (y + row < bottom) *(global Run*)(out + x + (ulong)(uint)(y + row) * width) = run;
    }
  }
}
