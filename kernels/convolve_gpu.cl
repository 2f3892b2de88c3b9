// Blurs a frame with a separable Gaussian on a GPU, in one pass over memory.
//
// Each work-group takes a wide, low tile. First each work-item reads one column of it into
// registers, all its reads in flight at once, and sums down it into local memory. Neighbouring
// work-items take neighbouring columns, so their reads merge whatever the rows' alignment, and the
// rows shared with the tiles above and below come from the cache. Then each sums along a row for
// four channels at a time, so that it reads local memory and writes the output in aligned vectors.
//
// A ragged frame's rows do not start on such boundaries. Each output row's run is then skewed back
// to the boundary before it, and the row is shifted in local memory to match.
//
// Rows are taken as channels, not pixels, so a pixel's neighbour is CHANNELS away.
//
// Defines, besides those of values.h:
//   RADIUS, WEIGHTS  the filter's reach, and its RADIUS + 1 weights from the centre out
//   RUN, ROWS        the tile's width in channels, a multiple of 8, and its height
//   GROUP_SIZE       the number of work-items in a group
//   SKEW             8 suits any frame; 0 is faster, but needs rows of a multiple of 4 channels
//
// Range: (tiles across * GROUP_SIZE, tiles down) in groups of (GROUP_SIZE, 1). The tiles must reach
// SKEW channels past the frame's right edge.

#include "values.h"

typedef JOIN(REAL, 4, ) Quad;

#define HALO ((RADIUS * CHANNELS + 3) / 4 * 4)
#define SPAN (HALO + RUN + HALO)
#define SKEW_OF(y) (SKEW ? (uint)(y) * length % 8 : 0)

// Unrolled loops let a GPU keep the arrays in registers. They would take a CPU seconds to build.
#if defined(__x86_64__) || defined(__aarch64__)
#define ON_CPU 1
#define UNROLLED _Pragma("nounroll")
#else
#define ON_CPU 0
#define UNROLLED _Pragma("unroll")
#endif

constant REAL weights[RADIUS + 1] = {WEIGHTS};

// The weighted sum of the values around `centre`, `step` apart.
__attribute__((always_inline))
REAL filter(const REAL* centre, int step) {
  REAL sum = weights[0] * centre[0];
  UNROLLED
  for (int k = 1; k <= RADIUS; ++k) sum += weights[k] * (centre[-k * step] + centre[k * step]);
  return sum;
}

// vstore4 may be four stores, since it cannot assume that its address is aligned.
__attribute__((always_inline))
void store_aligned(Quad value, global CHANNEL* to) {
#ifdef CHANNEL_half
  ushort4 bits;
  STORE(4, value, (half*)&bits);
  *(global ushort4*)to = bits;
#else
  *(global JOIN(CHANNEL, 4, )*)to = ROUNDED(JOIN(CHANNEL, 4, ), value);
#endif
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void convolve_gpu(global const CHANNEL* restrict in, global CHANNEL* restrict out, uint width,
                  uint height) {
  local Quad tile[ROWS][(SKEW + SPAN + SKEW) / 4];
  const int item = get_local_id(0), length = width * CHANNELS;
  const int left = get_group_id(0) * RUN, top = get_group_id(1) * ROWS;

  for (int i = item; i < SKEW + SPAN && top < height; i += GROUP_SIZE) {
    const int x = left - HALO - SKEW + i, channel = i % CHANNELS;
    global const CHANNEL* from = in + (long)max(top - RADIUS, 0) * length +
                                 clamp(x - channel, 0, length - CHANNELS) + channel;
    REAL column[ROWS + 2 * RADIUS];
    if (top >= RADIUS && top + ROWS + RADIUS <= height) {
      UNROLLED
      for (int y = 0; y < ROWS + 2 * RADIUS; ++y) column[y] = LOAD1(from + (long)y * length);
    } else {  // stand still above the frame's first row and below its last
      UNROLLED
      for (int y = 0; y < ROWS + 2 * RADIUS; ++y) {
        column[y] = LOAD1(from);
        from += (uint)(top - RADIUS + y) < height - 1 ? length : 0;
      }
    }
    UNROLLED
    for (int y = 0; y < ROWS; ++y)
      ((local REAL*)tile[y])[i + SKEW_OF(top + y)] = filter(column + RADIUS + y, 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

#if RADIUS <= 8 && !ON_CPU  // a wider filter has enough work in one turn to hide its waits
#pragma unroll 4
#endif
  for (uint turn = 0; turn < (ROWS * RUN / 4 + GROUP_SIZE - 1) / GROUP_SIZE; ++turn) {
    const uint job = turn * GROUP_SIZE + item, y = job / (RUN / 4), across = job % (RUN / 4);
    const int x = left + 4 * across - SKEW_OF(top + y);
    if (y >= ROWS || top + y >= height || x >= length) continue;

    REAL row[HALO + 4 + HALO], sums[4];
    UNROLLED
    for (int i = 0; i <= HALO / 2; ++i) {
      const Quad next = tile[y][SKEW / 4 + across + i];
      REAL* four = row + 4 * i;
      four[0] = next.x, four[1] = next.y, four[2] = next.z, four[3] = next.w;
    }
    UNROLLED
    for (int i = 0; i < 4; ++i) sums[i] = filter(row + HALO + i, CHANNELS);

    global CHANNEL* to = out + (long)(top + y) * length + x;
    if (!SKEW || (x >= 0 && x + 4 <= length)) {
      store_aligned((Quad)(sums[0], sums[1], sums[2], sums[3]), to);
    } else {
      UNROLLED
      for (int i = 0; i < 4; ++i)
        if (x + i >= 0 && x + i < length) STORE1(sums[i], to + i);
    }
  }
}
