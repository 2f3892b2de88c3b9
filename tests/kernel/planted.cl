// Kernels with one known cause each, and clean ones. The comment over a kernel has its options, and a
// line's cause stands at its end. scripts/figures also builds them as CUDA, to hold the counts
// against the hardware's.

#define FRAME global const float* in, global float* out, int width, int height
#define X ((int)get_global_id(0))
#define Y ((int)get_global_id(1))
#define I ((int)get_local_id(0))
#define J ((int)get_local_id(1))
#define LEFT ((int)get_group_id(0) * (int)get_local_size(0))
#define TOP ((int)get_group_id(1) * (int)get_local_size(1))

// --local 32x8
kernel void naive_transpose(FRAME) {
  const float value = in[Y * width + X];
  out[X * height + Y] = value;  // scattered-access
}

// --local 32x8
kernel void wrong_way_round(FRAME) {
  const float value = in[X * width + Y];  // scattered-access
  out[X * width + Y] = 2 * value;  // scattered-access
}

// --local 64x2
kernel void every_fourth(FRAME) {
  const float value = in[Y * width + X * 4 % width];  // scattered-access
  out[Y * width + X] = value;
}

// --local 32x32
kernel void tiled_transpose(FRAME) {
  local float tile[32][32];
  tile[J][I] = in[Y * width + X];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(LEFT + J) * height + TOP + I] = tile[I][J];  // bank-conflict
}

// --local 64x1
kernel void pairs_in_local(FRAME) {
  local float pairs[128];
  pairs[2 * I] = in[Y * width + X];  // bank-conflict
  barrier(CLK_LOCAL_MEM_FENCE);
  out[Y * width + X] = pairs[126 - 2 * I];  // bank-conflict
}

// --local 32x8
kernel void box_of_seven(FRAME) {
  float sum = 0;
  for (int dy = -3; dy <= 3; ++dy) {
    const int row = min(max(Y + dy, 0), height - 1) * width;
    for (int dx = -3; dx <= 3; ++dx)
      sum += in[row + min(max(X + dx, 0), width - 1)];  // repeated-read
  }
  out[Y * width + X] = sum / 49;
}

// --local 16x16
kernel void product(FRAME) {
  float sum = 0;
  for (int k = 0; k < 64; ++k)
    sum += in[Y * width + k] * in[k * width + X];  // repeated-read
  out[Y * width + X] = sum;
}

// --local 32x8
kernel void odd_and_even(FRAME) {
  float value = in[Y * width + X];
  if (X % 2 == 0) {  // divergence
    value = sin(value) * exp(value);
  } else {
    value = cos(value) + log(value + 2);
  }
  out[Y * width + X] = value;
}

// --local 32x8
kernel void uneven_loop(FRAME) {
  float value = in[Y * width + X];
  for (int turn = 0; turn < X % 32; ++turn)  // divergence
    value = value * 0.5f + 1;
  out[Y * width + X] = value;
}

// --local 32x8 --arg total=zeros
kernel void one_total(global const float* in, global int* total, int width) {
  const int level = (int)(in[Y * width + X] * 100);
  atomic_add(total, level);  // contended-atomic
}

// --local 32x8 --arg bins=zeros
kernel void global_histogram(global const float* in, global int* bins, int width) {
  const int bin = ((int)(in[Y * width + X] * 63) + 7 * X + 32 * Y) & 255;
  atomic_add(bins + bin, 1);  // contended-atomic
}

// --local 32x8
kernel void plain_literals(FRAME) {
  const float value = in[Y * width + X];
  out[Y * width + X] = 0.5 * value + 0.1;  // double-precision
}

// --local 32x8
kernel void double_root(FRAME) {
  const float value = in[Y * width + X];
  const float root = sqrt(value + 0.3);  // double-precision
  out[Y * width + X] = root;
}

// --local 64 --range 512
kernel void few_items(FRAME) {  // too-little-work
  for (int at = X; at < width * height; at += get_global_size(0)) out[at] = in[at] + 1;
}

// --local 2x2
kernel void tiny_groups(FRAME) {  // too-little-work
  out[Y * width + X] = in[Y * width + X] + 1;
}

// --local 64x1
kernel void first_row_only(FRAME) {  // too-little-work
  if (Y > 0) return;
  for (int y = 0; y < height; ++y) out[y * width + X] = in[y * width + X] + 1;
}

// --local 32x8
kernel void clean_scale(FRAME) {
  out[Y * width + X] = 0.5f * in[Y * width + X] + 0.1f;
}

// --local 32x32
kernel void clean_padded_transpose(FRAME) {
  local float tile[32][33];
  tile[J][I] = in[Y * width + X];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(LEFT + J) * height + TOP + I] = tile[I][J];
}

// --local 16x16
kernel void clean_small_tile(FRAME) {
  local float tile[16][17];
  tile[J][I] = in[Y * width + X];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(LEFT + J) * height + TOP + I] = tile[I][J];
}

// --local 32x8
kernel void clean_box_of_three(FRAME) {
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    const int row = min(max(Y + dy, 0), height - 1) * width;
    for (int dx = -1; dx <= 1; ++dx) sum += in[row + min(max(X + dx, 0), width - 1)];
  }
  out[Y * width + X] = sum / 9;
}

// --local 32x8
kernel void clean_tiled_box(FRAME) {
  local float tile[14][38];
  for (int at = J * 32 + I; at < 14 * 38; at += 256) {
    const int y = min(max(TOP + at / 38 - 3, 0), height - 1);
    tile[at / 38][at % 38] = in[y * width + min(max(LEFT + at % 38 - 3, 0), width - 1)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int dy = 0; dy < 7; ++dy)
    for (int dx = 0; dx < 7; ++dx) sum += tile[J + dy][I + dx];
  out[Y * width + X] = sum / 49;
}

// --local 128x1 --arg total=zeros
kernel void clean_reduction(global const float* in, global int* total, int width) {
  local int sums[128];
  sums[I] = (int)(in[Y * width + X] * 100);
  for (int apart = 64; apart > 0; apart /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (I < apart) sums[I] += sums[I + apart];
  }
  if (I == 0) atomic_add(total, sums[0]);
}

// --local 32x8
kernel void clean_branch_by_row(FRAME) {
  float value = in[Y * width + X];
  if (Y % 2 == 0) {
    value = sin(value) * exp(value);
  } else {
    value = cos(value) + log(value + 2);
  }
  out[Y * width + X] = value;
}

// --local 64x4
kernel void clean_mirror(FRAME) {
  out[Y * width + X] = in[Y * width + width - 1 - X];
}
