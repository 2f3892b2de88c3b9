"""Smooths frames with a kernel of its own, through PyOpenCL's buffers."""

import time

import numpy
import pyopencl as cl

from devices import queue_on
from stopwatch import Stopwatch, command_line

SIDE = 2048
SOURCE = """
kernel void smooth(global const float* in, global float* out, int side) {
  const int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int row = y - 1; row <= y + 1; ++row)
    for (int column = x - 1; column <= x + 1; ++column)
      sum += in[clamp(row, 0, side - 1) * side + clamp(column, 0, side - 1)];
  out[y * side + x] = sum / 9;
}"""

queue = queue_on(command_line(__doc__).parse_args().device)
watch = Stopwatch(queue.finish)
with watch.phase("host"):
    frame = numpy.random.default_rng(1).random((SIDE, SIDE), dtype=numpy.float32)
    result = numpy.ones_like(frame)
with watch.phase("allocating"):
    source = cl.Buffer(queue.context, cl.mem_flags.READ_ONLY, frame.nbytes)
    target = cl.Buffer(queue.context, cl.mem_flags.WRITE_ONLY, frame.nbytes)
with watch.phase("building"):
    smooth = cl.Program(queue.context, SOURCE).build().smooth
for _ in range(20):
    with watch.phase("moving"):
        cl.enqueue_copy(queue, source, frame)
    with watch.phase("kernels"):
        smooth(queue, frame.shape, None, source, target, numpy.int32(SIDE))
    with watch.phase("moving"):
        cl.enqueue_copy(queue, result, target)
    with watch.phase("host"):
        time.sleep(0.01)
numpy.testing.assert_allclose(result[1, 1], frame[:3, :3].mean(), rtol=1e-5)
watch.print()
