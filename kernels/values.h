// Pixels as numbers, for kernels that calculate. Integer types keep their scale: a u8 pixel is a
// value from 0 to 255, and is rounded to the nearest as it is stored.
//
// Defines:
//   CHANNEL, CHANNELS  the type of a channel in memory, and how many a pixel has: 1, 3 or 4
//   CHANNEL_uchar      or _short, _half and so on, to match CHANNEL

#define JOINED(a, b, c) a##b##c
#define JOIN(a, b, c) JOINED(a, b, c)

#ifdef CHANNEL_double
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#else
#define REAL float
#endif

// LOAD(n, from) reads n channels as a vector of REAL, and STORE(n, value, to) writes them. n is 2,
// 3, 4, 8 or 16, and the address needs only a channel's alignment. LOAD1 and STORE1 take one channel.
#if defined(CHANNEL_half)
#define LOAD1(from) vload_half(0, from)
#define STORE1(value, to) vstore_half_rte(value, 0, to)
#define LOAD(n, from) JOIN(vload_half, n, )(0, from)
#define STORE(n, value, to) JOIN(vstore_half, n, _rte)(value, 0, to)
#else
#if defined(CHANNEL_uchar) || defined(CHANNEL_ushort) || defined(CHANNEL_uint)
#define ROUNDED(type, value) JOIN(convert_, type, _sat)((value) + 0.5f)
#elif defined(CHANNEL_char) || defined(CHANNEL_short) || defined(CHANNEL_int)
#define SIGNED_INTEGERS
#define ROUNDED(type, value) JOIN(convert_, type, _sat)((value) + ((value) < 0 ? -0.5f : 0.5f))
#else
#define ROUNDED(type, value) (value)
#endif
#define LOAD1(from) ((REAL)(from)[0])
#define STORE1(value, to) ((to)[0] = ROUNDED(CHANNEL, value))
#define LOAD(n, from) JOIN(convert_, REAL, n)(JOIN(vload, n, )(0, from))
#define STORE(n, value, to) JOIN(vstore, n, )(ROUNDED(JOIN(CHANNEL, n, ), value), 0, to)
#endif

// A whole pixel, by its index in the frame.
#if CHANNELS == 1
typedef REAL Value;
#define LOAD_PIXEL(frame, index) LOAD1((frame) + (index))
#define STORE_PIXEL(value, frame, index) STORE1(value, (frame) + (index))
#elif CHANNELS == 3
typedef float3 Value;
#define LOAD_PIXEL(frame, index) LOAD(3, (frame) + 3 * (index))
#define STORE_PIXEL(value, frame, index) STORE(3, value, (frame) + 3 * (index))
#else
typedef float4 Value;
typedef JOIN(CHANNEL, 4, ) Stored;
#define LOAD_PIXEL(frame, index) convert_float4(((global const Stored*)(frame))[index])
#define STORE_PIXEL(value, frame, index) \
  (((global Stored*)(frame))[index] = ROUNDED(JOIN(CHANNEL, 4, ), value))
#endif
