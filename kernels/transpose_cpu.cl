// Transposes a frame on a CPU.
//
// Each work-item reads a tile in small squares, transposes each by shuffling 16-byte vectors, and
// gathers them in a private array that stays in the cache. It writes that out row by row while it
// prefetches the next tile. Memory so sees only runs of whole cache lines. The stores are
// non-temporal, which saves reading each output line first but needs aligned lines: every output
// row's run starts at its next line boundary, and the tile holds extra rows to allow for that skew.
//
// Defines:
//   PIXEL, PIXEL_BYTES       the type that carries a pixel, and its size
//   TILE_WIDTH, TILE_HEIGHT  the tile in input pixels, each a multiple of 64 / PIXEL_BYTES
//
// Range: (tiles across, tiles down) in groups of one, as a larger group has an array for each item.

#ifdef __has_builtin
#if __has_builtin(__builtin_nontemporal_store)
#define STREAM(value, address) __builtin_nontemporal_store(value, address)
#endif
// OpenCL's own prefetch() may do nothing, but only a compiler for a real CPU can lower this one.
#if __has_builtin(__builtin_prefetch) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH(address) __builtin_prefetch(address)
#endif
#endif
#ifndef STREAM
#define STREAM(value, address) (*(address) = (value))
#endif
#ifndef PREFETCH
#define PREFETCH(address) prefetch(address, 1)
#endif

#if PIXEL_BYTES == 1
typedef uchar16 Vector;
#elif PIXEL_BYTES == 2
typedef ushort8 Vector;
#elif PIXEL_BYTES == 8
typedef ulong2 Vector;
#else
typedef uint4 Vector;
#endif
typedef struct __attribute__((packed)) { Vector bits; } UnalignedVector;
typedef struct __attribute__((packed)) { uint16 bits; } UnalignedLine;

#define BLOCK (16 / PIXEL_BYTES)  // pixels in a vector
#define LINE (64 / PIXEL_BYTES)   // pixels in a cache line
#define MAX_ROWS (TILE_HEIGHT + LINE)

// Interleaving the upper half of a square's rows with the lower, log2(side) times, transposes it.
__attribute__((always_inline))
void transpose_block(global const PIXEL* from, ulong width, PIXEL* to) {
  Vector rows[BLOCK], mixed[BLOCK];
#pragma unroll
  for (int i = 0; i < BLOCK; ++i)
    rows[i] = ((global const UnalignedVector*)(from + i * width))->bits;
#pragma unroll
  for (int step = 1; step < BLOCK; step *= 2) {
#pragma unroll
    for (int i = 0; i < BLOCK; ++i) {
      mixed[i].even = i % 2 ? rows[i / 2].hi : rows[i / 2].lo;
      mixed[i].odd = i % 2 ? rows[(BLOCK + i) / 2].hi : rows[(BLOCK + i) / 2].lo;
    }
#pragma unroll
    for (int i = 0; i < BLOCK; ++i) rows[i] = mixed[i];
  }
#pragma unroll
  for (int i = 0; i < BLOCK; ++i) *(Vector*)(to + i * MAX_ROWS) = rows[i];
}

kernel void transpose_cpu(global const PIXEL* restrict in, global PIXEL* restrict out, uint width,
                          uint height) {
  PIXEL turned[TILE_WIDTH][MAX_ROWS] __attribute__((aligned(64)));
  const int left = get_global_id(0) * TILE_WIDTH, top = get_global_id(1) * TILE_HEIGHT;
  const int columns = min(TILE_WIDTH, (int)width - left);
  const int rows = min(height % LINE ? MAX_ROWS : TILE_HEIGHT, (int)height - top);
  if (columns <= 0 || rows <= 0) return;

  global const PIXEL* tile = in + (ulong)top * width + left;
  for (int y = 0; y < rows; y += BLOCK) {
    int x = 0;
    if (y + BLOCK <= rows)
      for (; x + BLOCK <= columns; x += BLOCK)
        transpose_block(tile + (ulong)y * width + x, width, &turned[x][y]);
    for (; x < columns; ++x)  // squares cut by the frame's edge
      for (int i = y; i < min(y + BLOCK, rows); ++i) turned[x][i] = tile[(ulong)i * width + x];
  }

  const int next = min(TILE_WIDTH, (int)width - left - TILE_WIDTH);  // kept inside the frame
  for (int x = 0; x < columns; ++x) {
    // Each column fetches its share of the tile to the right, so that reads overlap the writes.
    if (next > 0)
      for (int y = x * rows / TILE_WIDTH; y < (x + 1) * rows / TILE_WIDTH; ++y)
        for (int i = LINE - 1; i < TILE_WIDTH; i += LINE)
          PREFETCH(tile + (ulong)y * width + next + i);

    const PIXEL* column = turned[x];
    const ulong start = (ulong)(left + x) * height + top;
    const int skew = -start % LINE, end = min(skew + TILE_HEIGHT, rows);
    if (top == 0)  // there is no tile above to write what comes before the skew
      for (int y = 0; y < min(skew, rows); ++y) out[start + y] = column[y];
    int y = skew;
    for (; y + LINE <= end; y += LINE)
      STREAM(((const UnalignedLine*)(column + y))->bits, (global uint16*)(out + start + y));
    for (; y < end; ++y) out[start + y] = column[y];
  }
}
