// Transposes a frame on a GPU.
//
// Each work-group reads a tile's rows into local memory and writes its columns out as rows. Both
// sides move aligned 16-byte vectors, with neighbouring work-items at neighbouring addresses.
// Consecutive groups walk down the input, so that together they write long runs of the output.
//
// A ragged frame's rows do not start on such boundaries. Each input row is then read from the
// vector boundary before it, and each output row's run is skewed to start at its next 32-byte
// sector, because memory is slow to write part of one. The tile grows to allow for both.
//
// Defines:
//   PIXEL, PIXEL_BYTES       the type that carries a pixel, and its size
//   TILE_WIDTH, TILE_HEIGHT  the tile in input pixels, each a multiple of 32 / PIXEL_BYTES
//   GROUP_SIZE               the number of work-items in a group
//   RAGGED                   1 suits any frame; 0 is faster, but needs input and output rows that
//                            are multiples of 16 bytes
//
// Range: (tiles down * GROUP_SIZE, tiles across, planes) in groups of (GROUP_SIZE, 1, 1).

#include "planes.h"

#define VECTOR (16 / PIXEL_BYTES)  // pixels in a vector
#define SECTOR (32 / PIXEL_BYTES)  // pixels in a sector
#define ROWS (TILE_HEIGHT + RAGGED * SECTOR)
#define ROW_VECTORS (TILE_WIDTH / VECTOR + (RAGGED && VECTOR > 1))
#define COLUMN_VECTORS (TILE_HEIGHT / VECTOR)
#define TURNS(jobs) (((jobs) + GROUP_SIZE - 1) / GROUP_SIZE)

// Neighbouring work-items gather from rows VECTOR apart; a gap there puts them in different banks.
#define ROW_START(y) ((y) * ROW_VECTORS + (y) / VECTOR)
// With ragged rows of bytes, neighbouring columns would still meet in one bank, so each row also
// starts a word later than the last.
#define STAGGER (RAGGED && PIXEL_BYTES == 1)
#define TILE_ROW(y) \
  (ROW_START(y) * VECTOR + STAGGER * 4 * (y) + RAGGED * (uint)((IN_START + (y) * IN_PITCH) % VECTOR))
#define TILE_PIXEL(x, y) ((local PIXEL*)tile)[TILE_ROW(y) + (x)]

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void transpose_gpu(global const PIXEL* restrict in, global PIXEL* restrict out, uint width,
                   uint height) {
  local uint4 tile[ROW_START(ROWS) + STAGGER * ROWS / 4];
  const uint item = get_local_id(0);
  const uint top = get_group_id(0) * TILE_HEIGHT, left = get_group_id(1) * TILE_WIDTH;
  const uint rows = sub_sat(height, top), columns = sub_sat(width, left);  // to the frame's edges
  const ulong pixels = (ulong)width * height * PLANES;

  // All of a work-item's reads are issued before it waits for the first. Running on into the next
  // row is harmless; running past the frame is not. The unrolling is capped because a small group
  // takes hundreds of turns, which would be slow to compile.
  uint4 loaded[TURNS(ROWS * ROW_VECTORS)];
  bool wanted[TURNS(ROWS * ROW_VECTORS)];
#pragma unroll 8
  for (uint turn = 0; turn < TURNS(ROWS * ROW_VECTORS); ++turn) {
    const uint job = turn * GROUP_SIZE + item, y = job / ROW_VECTORS;
    const ulong at = (IN_START + (ulong)(top + y) * IN_PITCH + left) / VECTOR + job % ROW_VECTORS;
    wanted[turn] = y < ROWS && at < pixels / VECTOR;
    loaded[turn] = wanted[turn] ? ((global const uint4*)in)[at] : (uint4)0;
  }
#pragma unroll 8
  for (uint turn = 0; turn < TURNS(ROWS * ROW_VECTORS); ++turn) {
    const uint job = turn * GROUP_SIZE + item, y = job / ROW_VECTORS;
    const uint at = ROW_START(y) + job % ROW_VECTORS;
#if STAGGER
    const uint words[4] = {loaded[turn].x, loaded[turn].y, loaded[turn].z, loaded[turn].w};
#pragma unroll
    for (uint i = 0; i < 4; ++i)
      if (wanted[turn]) ((local uint*)tile)[4 * at + y + i] = words[i];
#else
    if (wanted[turn]) tile[at] = loaded[turn];
#endif
  }
#if RAGGED
  // The frame's last few pixels may not fill a vector.
  for (uint back = item; back < pixels % VECTOR; back += GROUP_SIZE) {
#if defined(SWAP_xy) || defined(SWAP_xz)
    const ulong within = pixels - 1 - back - IN_START;
    const ulong x = within % IN_PITCH - left, y = within / IN_PITCH - top;
    if (back + IN_START >= pixels) continue;
#else
    const uint x = width - 1 - back % width - left, y = height - 1 - back / width - top;
#endif
    if (x < TILE_WIDTH && y < ROWS) TILE_PIXEL(x, y) = in[pixels - 1 - back];
  }
#endif
  barrier(CLK_LOCAL_MEM_FENCE);

  // A work-item's turns are usually whole sectors apart, so they have one skew and read the same
  // rows. Written this way, the compiler sees that, and finds those rows only once.
#pragma unroll 8
  for (uint turn = 0; turn < TURNS(TILE_WIDTH * COLUMN_VECTORS); ++turn) {
    const uint job = turn * GROUP_SIZE % COLUMN_VECTORS + item, first = job / COLUMN_VECTORS;
    const uint ahead = turn * GROUP_SIZE / COLUMN_VECTORS, x = first + ahead;
    const ulong start = OUT_START + (ulong)(left + x) * OUT_PITCH + top;
    const uint alike = OUT_START + (left + first + ahead % SECTOR) * OUT_PITCH + top;
    const uint y = RAGGED * (-alike % SECTOR) + job % COLUMN_VECTORS * VECTOR;
    uint from[VECTOR];
#pragma unroll
    for (uint i = 0; i < VECTOR; ++i) from[i] = TILE_ROW(y + i) + first;
    if (x < min(columns, (uint)TILE_WIDTH) && y + VECTOR <= rows) {
      union { PIXEL pixels[VECTOR]; uint4 bits; } vector;
#pragma unroll
      for (uint i = 0; i < VECTOR; ++i) vector.pixels[i] = ((local PIXEL*)tile + ahead)[from[i]];
      *(global uint4*)(out + start + y) = vector.bits;
    }
  }
#if RAGGED
  // An output row's two ends go pixel by pixel: before its first sector, and after its last vector.
  if (top == 0 || rows < ROWS) {
    for (uint job = item; job < min(columns, (uint)TILE_WIDTH) * SECTOR; job += GROUP_SIZE) {
      const uint x = job / SECTOR, head = job % SECTOR;
      const ulong start = OUT_START + (ulong)(left + x) * OUT_PITCH + top;
      const uint skew = -start % SECTOR;
      const uint tail = skew + sub_sat(rows, skew) / VECTOR * VECTOR + head;
      if (top == 0 && head < min(skew, rows)) out[start + head] = TILE_PIXEL(x, head);
      if (tail < min(skew + TILE_HEIGHT, rows)) out[start + tail] = TILE_PIXEL(x, tail);
    }
  }
#endif
}
