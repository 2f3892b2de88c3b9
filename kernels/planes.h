// A transpose turns planes: a frame has one, and a volume has one for each step of the range's
// third dimension. A plane is `width` by `height` pixels, and its transpose `height` by `width`.
//
// IN_START and OUT_START are the index of the plane's first pixel, and IN_PITCH and OUT_PITCH the
// pixels from one of its rows to the next.
//
// Defines:
//   SWAP_xy  the planes are the volume's slices
//   SWAP_xz  each plane takes one row from every slice

#if defined(SWAP_xz)
#define PLANES get_global_size(2)
#define IN_START (get_global_id(2) * (ulong)width)
#define OUT_START (get_global_id(2) * (ulong)height)
#define IN_PITCH (PLANES * (ulong)width)
#define OUT_PITCH (PLANES * (ulong)height)
#else
#ifdef SWAP_xy
#define PLANES get_global_size(2)
#define IN_START (get_global_id(2) * (ulong)width * height)
#else
#define PLANES 1
#define IN_START 0
#endif
#define OUT_START IN_START
#define IN_PITCH width
#define OUT_PITCH height
#endif
