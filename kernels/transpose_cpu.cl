// Transposes a frame on a CPU.
//
// Each work-item copies a tile, row by row, into a private array that stays in the cache. It turns
// a few columns at a time into rows by shuffling 16-byte vectors, and writes those out while it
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
typedef struct __attribute__((packed)) { uint16 bits; } UnalignedLine;

#define BLOCK (16 / PIXEL_BYTES)  // pixels in a vector
#define LINE (64 / PIXEL_BYTES)   // pixels in a cache line
#define MAX_ROWS (TILE_HEIGHT + LINE)
#define PITCH (TILE_WIDTH + LINE)  // padded, to spread a column over the cache's sets

// Interleaving the upper half of a square's rows with the lower, log2(side) times, transposes it.
void transpose_block(const PIXEL* from, PIXEL* to) {
  Vector rows[BLOCK], mixed[BLOCK];
#pragma unroll
  for (int i = 0; i < BLOCK; ++i) rows[i] = *(const Vector*)(from + i * PITCH);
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
  PIXEL tile[MAX_ROWS][PITCH] __attribute__((aligned(64)));
  PIXEL turned[BLOCK][MAX_ROWS] __attribute__((aligned(64)));
  const int left = get_global_id(0) * TILE_WIDTH, top = get_global_id(1) * TILE_HEIGHT;
  const int columns = min(TILE_WIDTH, (int)width - left);
  const int rows = min(height % LINE ? MAX_ROWS : TILE_HEIGHT, (int)height - top);
  if (columns <= 0 || rows <= 0) return;

  for (int y = 0; y < rows; ++y) {
    const ulong start = (ulong)(top + y) * width + left;
    // Running on into the next row is harmless; running past the frame is not.
    if (start + TILE_WIDTH <= (ulong)width * height) {
      for (int x = 0; x < TILE_WIDTH; x += LINE)
        *(uint16*)&tile[y][x] = ((global const UnalignedLine*)(in + start + x))->bits;
    } else {
      for (int x = 0; x < columns; ++x) tile[y][x] = in[start + x];
    }
  }

  for (int x = 0; x < columns; ++x) {
    if (x % BLOCK == 0)
      for (int y = 0; y < rows; y += BLOCK) transpose_block(&tile[y][x], &turned[0][y]);

    // Each column fetches its share of the tile to the right, so that reads overlap the writes.
    for (int y = x * rows / TILE_WIDTH; y < (x + 1) * rows / TILE_WIDTH; ++y)
      for (int ahead = TILE_WIDTH + LINE - 1; ahead < 2 * TILE_WIDTH; ahead += LINE)
        PREFETCH(in + (ulong)(top + y) * width + min(left + ahead, (int)width - 1));

    const PIXEL* column = turned[x % BLOCK];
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
