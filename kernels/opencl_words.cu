// OpenCL C's words, as CUDA C. With these before it, a buffer kernel builds for CUDA unchanged, so
// two rows differ only in the compiler and the interface.

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long uintptr_t;

// CUDA's own macro for this attribute would not survive the next one.
#undef __global__
#define kernel extern "C" __attribute__((__global__))
#define global
#define local __shared__
#define restrict __restrict__
#define reqd_work_group_size(x, y, z) launch_bounds((x) * (y) * (z))
#define barrier(fence) __syncthreads()

ulong along(int axis, dim3 sides) { return axis == 0 ? sides.x : (axis == 1 ? sides.y : sides.z); }
#define get_local_id(axis) along(axis, threadIdx)
#define get_group_id(axis) along(axis, blockIdx)
#define get_global_id(axis) (get_group_id(axis) * along(axis, blockDim) + get_local_id(axis))
#define get_global_size(axis) (along(axis, gridDim) * along(axis, blockDim))

uint sub_sat(uint a, uint b) { return a - min(a, b); }
ulong upsample(uint high, uint low) { return (ulong)high << 32 | low; }

// CUDA's uint4 has no arithmetic.
struct __align__(16) Uint4 {
  uint x, y, z, w;
  Uint4() = default;
  Uint4(uint all) : x(all), y(all), z(all), w(all) {}
  void operator+=(Uint4 other) { x += other.x, y += other.y, z += other.z, w += other.w; }
};
#define uint4 Uint4

// The 16 bytes at an address that need not be aligned.
template <class Part>
uint4 vload16(ulong index, const Part* from) {
  uint4 bits;
  memcpy(&bits, from + index * (16 / sizeof(Part)), 16);
  return bits;
}
#define vload4 vload16
#define as_uint4(bits) (bits)
