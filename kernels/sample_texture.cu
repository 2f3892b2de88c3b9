// sample_image.cl in CUDA C. One pixel a thread: turns and scales the frame with one filtered read
// of a texture, which is the same hardware as OpenCL's sampler.
//
// COS, SIN: those of the angle, over the scale. FULL_SCALE: the value that the texture reads as 1.
// CHANNEL, CHANNELS: as in values.h.

struct half {
  ushort bits;
};

// Rounds to the nearest, and keeps an integer within its type.
CHANNEL stored(float value) {
#if defined(CHANNEL_float)
  return value;
#elif defined(CHANNEL_half)
  half result;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(result.bits) : "f"(value));
  return result;
#else
  return __float2int_rn(fminf(fmaxf(value, -FULL_SCALE - 1), FULL_SCALE));
#endif
}

struct __align__(CHANNELS * sizeof(CHANNEL)) Pixel {
  CHANNEL channels[CHANNELS];
};

kernel void sample_texture(cudaTextureObject_t in, Pixel* out, uint width, uint height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  // To a texture, the first pixel's centre is at (0.5, 0.5).
  const float across = x + 0.5f - width / 2.0f, down = y + 0.5f - height / 2.0f;
  const float4 value = tex2D<float4>(in, width / 2.0f + COS * across - SIN * down,
                                     height / 2.0f + COS * down + SIN * across);
  const float channels[] = {value.x, value.y, value.z, value.w};
  Pixel pixel;
  for (int i = 0; i < CHANNELS; ++i) pixel.channels[i] = stored(FULL_SCALE * channels[i]);
  out[(ulong)y * width + x] = pixel;
}
