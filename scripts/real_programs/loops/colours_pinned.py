"""colours.py, with its arrays in pinned memory."""

import math

import numpy
import pyopencl as cl

from kernels import COLOUR
from run import Pixels, Run


def pinned_array(shape: tuple[int, ...]) -> Pixels:
    result: Pixels
    nbytes = 4 * math.prod(shape)
    pinned = cl.Buffer(context, cl.mem_flags.ALLOC_HOST_PTR, nbytes)
    result, _ = cl.enqueue_map_buffer(queue, pinned, cl.map_flags.WRITE, 0, shape, numpy.float32)
    return result


run = Run(frames=30, side=2048)
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, COLOUR).build().colour
frame = pinned_array((run.side, run.side))
frame[:] = run.image()
shape = (*frame.shape, 3)
grey = cl.Buffer(context, cl.mem_flags.READ_ONLY, frame.nbytes)
buffer = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 3 * frame.nbytes)
result = pinned_array(shape)
for _ in run.frames():
    cl.enqueue_copy(queue, grey, frame)
    kernel(queue, (frame.size,), None, grey, buffer)
    cl.enqueue_copy(queue, result, buffer)
run.finish(result)
