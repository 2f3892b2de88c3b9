// Blurs a frame with a separable Gaussian on a CPU, in one pass over memory.
//
// Each work-item walks down a tile in bands of a few rows. It sums down a band's columns a vector
// at a time, so that one read serves all the rows, into a private array that stays in the cache. It
// then sums along each row into the output, while it prefetches the next band. The stores are
// non-temporal, which needs aligned lines: every output row's run is skewed back to the line
// boundary before it, and the array's left margin is a line wider to allow for that.
//
// Rows are taken as channels, not pixels, so a pixel's neighbour is CHANNELS away.
//
// Defines, besides those of values.h:
//   PIXEL, PIXEL_BYTES       the type that carries a pixel, and its size
//   RADIUS, WEIGHTS          the filter's reach, and its RADIUS + 1 weights from the centre out
//   TILE_WIDTH, TILE_HEIGHT  the tile in pixels; its width is a multiple of 64 / PIXEL_BYTES
//   BAND                     the number of rows in a band
//
// Range: (tiles across, tiles down) in groups of one, as a larger group has an array for each item.
// Unless rows are whole lines, the tiles must reach a line past the frame's right edge.

#include "cpu.h"
#include "values.h"

#ifdef CHANNEL_double
#define LANES 8
#else
#define LANES 16
#endif
typedef JOIN(REAL, LANES, ) Vector;
typedef struct __attribute__((packed)) { Vector lanes; } UnalignedVector;

#define LINE (64 * CHANNELS / PIXEL_BYTES)  // channels in a cache line
#define RUN (TILE_WIDTH * CHANNELS)         // channels across a tile
#define HALO ((RADIUS * CHANNELS + LANES - 1) / LANES * LANES)
#define MARGIN (LINE + HALO)
#define PITCH (MARGIN + RUN + HALO)
#define COLUMN (BAND + 2 * RADIUS)

constant REAL weights[RADIUS + 1] = {WEIGHTS};

// The weighted sum of the vectors around `centre`, `step` channels apart.
__attribute__((always_inline))
Vector filter(const REAL* centre, int step) {
#define TAP(k) ((const UnalignedVector*)(centre + (k) * step))->lanes
  // Each addition to a sum waits for the one before, so there are two.
  Vector sums[2] = {weights[0] * TAP(0), weights[1] * (TAP(-1) + TAP(1))};
#pragma unroll
  for (int k = 2; k <= RADIUS; ++k) sums[k % 2] += weights[k] * (TAP(-k) + TAP(k));
  return sums[0] + sums[1];
}

// Sums down the channels from `first` to `end` of a band, into rows that are PITCH apart.
__attribute__((always_inline))
void filter_columns(global const CHANNEL* rows[COLUMN], long first, long end, REAL* to) {
  long x = first;
  for (; x + LANES <= end; x += LANES, to += LANES) {
    Vector column[COLUMN];
#pragma unroll
    for (int y = 0; y < COLUMN; ++y) column[y] = LOAD(LANES, rows[y] + x);
#if RADIUS <= 8  // a longer column does not fit in registers, so unrolling only slows the build
#pragma unroll
#endif
    for (int y = 0; y < BAND; ++y)
      *(Vector*)(to + y * PITCH) = filter((const REAL*)(column + RADIUS + y), LANES);
  }
  for (; x < end; ++x, ++to) {  // a vector cut by the frame's edge
    REAL column[COLUMN];
    for (int y = 0; y < COLUMN; ++y) column[y] = LOAD1(rows[y] + x);
    for (int y = 0; y < BAND; ++y) {
      REAL sum = 0;
      for (int k = -RADIUS; k <= RADIUS; ++k) sum += weights[abs(k)] * column[RADIUS + y + k];
      to[y * PITCH] = sum;
    }
  }
}

// Sums along a row for one line of the output.
__attribute__((always_inline))
uint16 filter_line(const REAL* from) {
  uint16 line;
#if RADIUS <= 8
#pragma unroll
#endif
  for (int i = 0; i < LINE / LANES; ++i) {
    const Vector sum = filter(from + i * LANES, CHANNELS);
#ifdef CHANNEL_half
    STORE(LANES, sum, (half*)&line + i * LANES);
#else  // PoCL's vstore writes small integers one by one
    ((JOIN(CHANNEL, LANES, )*)&line)[i] = ROUNDED(JOIN(CHANNEL, LANES, ), sum);
#endif
  }
  return line;
}

kernel void convolve_cpu(global const CHANNEL* restrict in, global CHANNEL* restrict out,
                         uint width, uint height) {
  REAL band[BAND][PITCH] __attribute__((aligned(64)));
  const int length = width * CHANNELS, last = (int)height - 1;
  const int left = get_global_id(0) * RUN, top = get_global_id(1) * TILE_HEIGHT;
  const int bottom = min(top + TILE_HEIGHT, (int)height);
  // The channels that the tile needs: only ragged rows are skewed.
  const int first = max(left - (length % LINE ? MARGIN : HALO), 0);
  const int end = min(left + RUN + HALO, length);

  for (int y = top; y < bottom; ++y) {
    if ((y - top) % BAND == 0) {
      global const CHANNEL* rows[COLUMN];
      for (int i = 0; i < COLUMN; ++i) rows[i] = in + (long)clamp(y - RADIUS + i, 0, last) * length;
      filter_columns(rows, first, end, band[0] + MARGIN + (first - left));
    }
    // From here on, channels are counted from the tile's left edge.
    REAL* row = band[(y - top) % BAND] + MARGIN;
    const int start = -left, stop = length - left;  // the frame's edges
    for (int x = start - CHANNELS; x >= -MARGIN; x -= CHANNELS)
      *(Value*)(row + x) = *(Value*)(row + start);
    for (int x = stop; x < min(stop + MARGIN, RUN + HALO); x += CHANNELS)
      *(Value*)(row + x) = *(Value*)(row + stop - CHANNELS);

    global const CHANNEL* ahead = in + (long)min(y + BAND + RADIUS, last) * length + left;
    global CHANNEL* to = out + (long)y * length + left;
    const int skew = (uint)y * length % LINE;
    PREFETCH(ahead + max(start, -HALO));
    PREFETCH(ahead + min(stop, RUN + HALO) - 1);
    for (long x = -skew, past = min(RUN - skew, stop); x < past;) {
      if (x >= start && x + LINE <= past) {
        for (; x + LINE <= past; x += LINE) {
          PREFETCH(ahead + x);
          STREAM(filter_line(row + x), (global uint16*)(to + x));
        }
      } else {  // a line cut by the frame's edge
        const uint16 line = filter_line(row + x);
        for (long i = max(start - x, (long)0); i < min(stop - x, (long)LINE); i += CHANNELS)
          *(global PIXEL*)(to + x + i) = ((const PIXEL*)&line)[i / CHANNELS];
        x += LINE;
      }
    }
  }
}
