// A transpose's body, with __attribute__((reqd_work_group_size(16, 16, 1))):
local float tile[16][16];
const int i = get_local_id(0), j = get_local_id(1);
const int left = get_group_id(0) * 16, top = get_group_id(1) * 16;
if (left + i < width && top + j < height)
  tile[j][i] = in[(top + j) * width + left + i];
barrier(CLK_LOCAL_MEM_FENCE);
if (top + i < height && left + j < width)
  out[(left + j) * height + top + i] = tile[i][j];
