// Transposes a frame on a CPU.
//
// Each work-item reads a tile in small squares, transposes them two at a time by shuffling 32-byte
// vectors, and gathers them in a private array that stays in the cache. It writes that out row by
// row while it prefetches the next tile. Memory so sees only runs of whole cache lines. The stores
// are non-temporal, which needs aligned lines: every output row's run starts at its next line
// boundary, and the tile holds extra rows to allow for that skew.
//
// Defines:
//   PIXEL, PIXEL_BYTES       the type that carries a pixel, and its size
//   TILE_WIDTH, TILE_HEIGHT  the tile in input pixels, each a multiple of 64 / PIXEL_BYTES
//
// Range: (tiles across, tiles down, planes) in groups of one, as a larger group has an array for
// each item.

#include "cpu.h"
#include "planes.h"

// A Pair is one row of two squares side by side. FRONT and BACK name the first and second halves
// of both, because a processor shuffles fastest within 16 bytes.
#if PIXEL_BYTES <= 2
typedef ushort16 Pair;
#define LANES 8  // in one square's row
#define FRONT s012389ab
#define BACK s4567cdef
#elif PIXEL_BYTES == 8
typedef ulong4 Pair;
#define LANES 2
#define FRONT s02
#define BACK s13
#else
typedef uint8 Pair;
#define LANES (16 / PIXEL_BYTES)
#define FRONT s0145
#define BACK s2367
#endif
typedef struct __attribute__((packed)) { Pair bits; } UnalignedPair;
typedef struct __attribute__((packed)) { uint16 bits; } UnalignedLine;

#define SIDE (16 / PIXEL_BYTES)  // of a square, in pixels
#define LINE (64 / PIXEL_BYTES)  // pixels in a cache line
#define MAX_ROWS (TILE_HEIGHT + LINE)
#ifdef SWAP_xz
#define ROWS_AHEAD 8  // rows that are a slice apart crowd into very few of the cache's sets
#else
#define ROWS_AHEAD 16
#endif

// Interleaving the upper half of a square's rows with the lower, log2(side) times, transposes it.
__attribute__((always_inline))
void transpose_lanes(Pair rows[LANES], PIXEL* to, int pitch) {
#pragma unroll
  for (int step = 1; step < LANES; step *= 2) {
    Pair mixed[LANES];
#pragma unroll
    for (int i = 0; i < LANES; ++i) {
      mixed[i].even = i % 2 ? rows[i / 2].BACK : rows[i / 2].FRONT;
      mixed[i].odd = i % 2 ? rows[(LANES + i) / 2].BACK : rows[(LANES + i) / 2].FRONT;
    }
#pragma unroll
    for (int i = 0; i < LANES; ++i) rows[i] = mixed[i];
  }
#pragma unroll
  for (int i = 0; i < LANES; ++i) {
    *(uint4*)(to + i * pitch) = as_uint4(rows[i].lo);
    *(uint4*)(to + (LANES + i) * pitch) = as_uint4(rows[i].hi);
  }
}

__attribute__((always_inline))
void transpose_squares(global const PIXEL* from, long pitch, PIXEL* to) {
  Pair rows[SIDE];
#pragma unroll
  for (int i = 0; i < SIDE; ++i) rows[i] = ((global const UnalignedPair*)(from + i * pitch))->bits;
#if PIXEL_BYTES == 1
  // OpenCL has no vector of 32 bytes, so a lane takes a pixel and the one below it. That makes one
  // set of squares from the even columns and one from the odd.
  Pair even[LANES], odd[LANES];
#pragma unroll
  for (int i = 0; i < LANES; ++i) {
    even[i] = (rows[2 * i] & (Pair)0x00ff) | rows[2 * i + 1] << 8;
    odd[i] = rows[2 * i] >> 8 | (rows[2 * i + 1] & (Pair)0xff00);
  }
  transpose_lanes(even, to, 2 * MAX_ROWS);
  transpose_lanes(odd, to + MAX_ROWS, 2 * MAX_ROWS);
#else
  transpose_lanes(rows, to, MAX_ROWS);
#endif
}

// Prefetches the line that holds a tile's nth pixel, counting row by row.
#define PREFETCH_NTH(tile, n) \
  PREFETCH((tile) + (ulong)(n) / TILE_WIDTH * pitch + (ulong)(n) % TILE_WIDTH)

kernel void transpose_cpu(global const PIXEL* restrict in, global PIXEL* restrict out, uint width,
                          uint height) {
  PIXEL turned[TILE_WIDTH][MAX_ROWS] __attribute__((aligned(64)));
  const long left = get_global_id(0) * TILE_WIDTH, top = get_global_id(1) * TILE_HEIGHT;
  const long pitch = IN_PITCH, extra = height % LINE ? LINE : 0;
  const long columns = min((long)TILE_WIDTH, (long)width - left);
  const long rows = min(TILE_HEIGHT + extra, (long)height - top);
  if (columns <= 0 || rows <= 0) return;

  global const PIXEL* tile = in + IN_START + top * pitch + left;
  for (long y = 0; y < rows; y += SIDE) {
    long x = 0;
    for (; y + SIDE <= rows && x + 2 * SIDE <= columns; x += 2 * SIDE) {
      // Rows that share cache sets evict each other, so some must be fetched a second time.
      if (y + SIDE + ROWS_AHEAD <= rows)
#pragma unroll
        for (int i = 0; i < 2 * SIDE * SIDE; i += LINE)
          PREFETCH_NTH(tile + (y + ROWS_AHEAD) * pitch, x * SIDE + i);
      transpose_squares(tile + y * pitch + x, pitch, &turned[x][y]);
    }
    for (; x < columns; ++x)  // squares cut by the frame's edge
      for (long i = y; i < min(y + SIDE, rows); ++i) turned[x][i] = tile[i * pitch + x];
  }

  // The tile to the right, kept inside the frame, without the lines that this one and the one above
  // have already read.
  global const PIXEL* next =
      tile + extra * pitch + min((long)TILE_WIDTH + LINE - 1, (long)width - left - TILE_WIDTH);
  for (long x = 0; x < columns; ++x) {
    const PIXEL* column = turned[x];
    const ulong start = OUT_START + (left + x) * OUT_PITCH + top;
    const long skew = -start % LINE, end = min(skew + TILE_HEIGHT, rows);
    if (top == 0)  // there is no tile above to write what comes before the skew
      for (long y = 0; y < min(skew, rows); ++y) out[start + y] = column[y];
#define WRITE_LINE(y) \
  STREAM(((const UnalignedLine*)(column + (y)))->bits, (global uint16*)(out + start + (y)))
    if (rows == TILE_HEIGHT + extra) {
      // A line is read for each line written, so that the two overlap.
#pragma unroll
      for (int y = 0; y < TILE_HEIGHT; y += LINE) {
        PREFETCH_NTH(next, x * TILE_HEIGHT + y);
        WRITE_LINE(skew + y);
      }
    } else {
      long y = skew;
      for (long n = x * rows; y + LINE <= end; y += LINE, n += LINE) {
#if defined(SWAP_xy) || defined(SWAP_xz)  // in a volume, many tiles end at a plane's last row
        PREFETCH_NTH(tile + min((long)TILE_WIDTH, (long)width - left - TILE_WIDTH), n);
#endif
        WRITE_LINE(y);
      }
      for (; y < end; ++y) out[start + y] = column[y];
    }
  }
}
