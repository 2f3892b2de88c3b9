// Swaps a volume's y and z. Every row stays whole, so this is a copy of rows to new places, and
// needs no tile. Neighbouring items move neighbouring pieces of a row.
//
// Defines:
//   PIECE  the type that an item moves. A row must be a whole number of them.
//
// Range: (pieces in a row, slices, rows in a slice). `width` is in pixels, and `height` counts the
// slices, which become the rows of the result's slices.

kernel void swap_rows(global const PIECE* restrict in, global PIECE* restrict out, uint width,
                      uint height) {
  const ulong pieces = (ulong)width * PIXEL_BYTES / sizeof(PIECE);
  const ulong x = get_global_id(0), z = get_global_id(1), y = get_global_id(2);
  if (x < pieces && z < height)
    out[(y * height + z) * pieces + x] = in[(z * get_global_size(2) + y) * pieces + x];
}
