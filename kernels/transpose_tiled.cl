// The textbook transpose. A group reads a square tile row by row into local memory, and writes it
// row by row at its mirrored place, so both sides touch whole cache lines. One column of padding
// spreads a tile's column over all the banks of local memory.
//
// TILE: the side of the tile. A group is TILE items across and ROWS down.

#include "planes.h"

kernel void transpose_tiled(global const PIXEL* in, global PIXEL* out, uint width, uint height) {
  local PIXEL tile[TILE][TILE + 1];
  const ulong left = get_group_id(0) * TILE;
  const ulong top = get_group_id(1) * TILE;
  const uint across = get_local_id(0);

#pragma unroll
  for (uint first = 0; first < TILE; first += ROWS) {
    const uint row = first + get_local_id(1);
    if (left + across < width && top + row < height) {
      tile[row][across] = in[IN_START + (top + row) * IN_PITCH + left + across];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint first = 0; first < TILE; first += ROWS) {
    const uint row = first + get_local_id(1);
    if (left + row < width && top + across < height) {
      out[OUT_START + (left + row) * OUT_PITCH + top + across] = tile[across][row];
    }
  }
}
