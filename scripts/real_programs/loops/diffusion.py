"""Lets heat spread in each frame for 100 steps, and calls its kernel by the program's attribute."""

import numpy
import pyopencl as cl

from kernels import SPREAD
from run import Run

run = Run(frames=20, side=64)
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SPREAD).build()
frame = run.image()
result = numpy.empty_like(frame)
old, new = (cl.Buffer(context, cl.mem_flags.READ_WRITE, frame.nbytes) for _ in range(2))
for _ in run.frames():
    cl.enqueue_copy(queue, old, frame)
    for _ in range(100):
        program.spread(queue, frame.shape, None, old, new)
        old, new = new, old
    cl.enqueue_copy(queue, result, old)
run.finish(result)
