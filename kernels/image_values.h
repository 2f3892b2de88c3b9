// An image's pixels as numbers, on the scale of values.h. A read beyond the edge gives the edge.
//
// READ, WRITE: read_imagef and write_imagef, or their forms for integers.

constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

Value read_pixel(read_only image2d_t image, int2 at) {
#if defined(CHANNEL_half)
  const ushort bits = READ(image, clamped, at).x;  // The image holds halves as 16-bit integers.
  return vload_half(0, (const half*)&bits);
#elif CHANNELS == 1
  return READ(image, clamped, at).x;
#else
  return convert_float4(READ(image, clamped, at));
#endif
}

void write_pixel(write_only image2d_t image, int2 at, Value value) {
#if defined(CHANNEL_half)
  ushort bits;
  vstore_half_rte(value, 0, (half*)&bits);
  WRITE(image, at, (uint4)bits);
#elif defined(CHANNEL_float)
  WRITE(image, at, (float4)value);
#elif defined(SIGNED_INTEGERS)
  WRITE(image, at, ROUNDED(int4, (float4)value));
#else
  WRITE(image, at, ROUNDED(uint4, (float4)value));
#endif
}
