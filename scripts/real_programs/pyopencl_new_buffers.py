"""Turns grey frames into colour ones of 48 MiB. It releases and makes the result's buffer for each frame, unless it
is mended. It prints on standard error how long its frames took."""

import sys
import time

import numpy
import pyopencl as cl

from devices import queue_on
from stopwatch import command_line

SOURCE = """
kernel void colour(global const float* grey, global float* rgb) {
  const size_t i = get_global_id(0);
  vstore3(grey[i] * (float3)(1, 0.5f, 0.25f), i, rgb);
}"""

parser = command_line(__doc__)
parser.add_argument("frames", type=int)
parser.add_argument("mended", nargs="?", choices=["mended"])
asked = parser.parse_args()
queue = queue_on(asked.device)
colour = cl.Program(queue.context, SOURCE).build().colour
frame = numpy.ones((2048, 2048), numpy.float32)
result = numpy.ones((*frame.shape, 3), numpy.float32)
grey = cl.Buffer(queue.context, cl.mem_flags.READ_ONLY, frame.nbytes)
rgb = cl.Buffer(queue.context, cl.mem_flags.WRITE_ONLY, result.nbytes)

start = time.perf_counter()
for number in range(asked.frames):
    if number > 0 and not asked.mended:
        rgb.release()
        rgb = cl.Buffer(queue.context, cl.mem_flags.WRITE_ONLY, result.nbytes)
    frame[-1, -1] = number
    cl.enqueue_copy(queue, grey, frame)
    colour(queue, (frame.size,), None, grey, rgb)
    cl.enqueue_copy(queue, result, rgb)
    assert result[-1, -1, 1] == number / 2, "the result is wrong"
print(f"took {1000 * (time.perf_counter() - start):.1f} ms", file=sys.stderr)
