// The textbook transpose. A group reads a square tile row by row into local memory, and writes it
// row by row at its mirrored place, so both sides touch whole cache lines. One column of padding
// spreads a tile's column over all the banks of local memory.
//
// TILE: the side of the tile. The group may be any size up to it.

kernel void transpose_tiled(global const PIXEL* in, global PIXEL* out, uint width, uint height) {
  local PIXEL tile[TILE][TILE + 1];
  const ulong left = get_group_id(0) * TILE;
  const ulong top = get_group_id(1) * TILE;

  for (uint y = get_local_id(1); y < TILE; y += get_local_size(1)) {
    for (uint x = get_local_id(0); x < TILE; x += get_local_size(0)) {
      if (left + x < width && top + y < height) tile[y][x] = in[(top + y) * width + left + x];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint x = get_local_id(1); x < TILE; x += get_local_size(1)) {
    for (uint y = get_local_id(0); y < TILE; y += get_local_size(0)) {
      if (left + x < width && top + y < height) out[(left + x) * height + top + y] = tile[y][x];
    }
  }
}
