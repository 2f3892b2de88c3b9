"""The kernels of the programs that use PyOpenCL's buffers."""

SPREAD = """
kernel void spread(global const float* old, global float* new) {
  const int x = get_global_id(0), y = get_global_id(1), side = get_global_size(0);
  global const float* row = old + y * side;
  new[y * side + x] = (row[max(x - 1, 0)] + row[x] + row[min(x + 1, side - 1)]) / 3;
}"""

COLOUR = """
kernel void colour(global const float* grey, global float* rgb) {
  const size_t i = get_global_id(0);
  vstore3(grey[i] * (float3)(1, 0.5f, 0.25f), i, rgb);
}"""
