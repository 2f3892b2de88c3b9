"""Gives each frame its own gain, which it writes into the kernel's source."""

import numpy
import pyopencl as cl

from run import Run

SOURCE = "kernel void scale(global float* a) { a[get_global_id(0)] *= %d; }"

run = Run(frames=8, side=512)
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
frame = run.image()
result = numpy.empty_like(frame)
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, frame.nbytes)
for gain in run.frames():
    cl.enqueue_copy(queue, buffer, frame)
    kernel = cl.Program(context, SOURCE % gain).build().scale
    kernel(queue, (frame.size,), None, buffer)
    cl.enqueue_copy(queue, result, buffer)
run.finish(result)
