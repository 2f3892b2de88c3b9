"""Turns grey frames into colour ones, and reads each into a new array."""

import numpy
import pyopencl as cl

from kernels import COLOUR
from run import Run

run = Run(frames=30, side=2048)
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, COLOUR).build().colour
frame = run.image()
shape = (*frame.shape, 3)
grey = cl.Buffer(context, cl.mem_flags.READ_ONLY, frame.nbytes)
buffer = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 3 * frame.nbytes)
for _ in run.frames():
    cl.enqueue_copy(queue, grey, frame)
    kernel(queue, (frame.size,), None, grey, buffer)
    result = numpy.empty(shape, numpy.float32)
    cl.enqueue_copy(queue, result, buffer)
run.finish(result)
