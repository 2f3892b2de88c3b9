"""Lets each frame decay for 500 steps, and waits for every step."""

import numpy
import pyopencl as cl

from run import Run

run = Run(frames=30, side=32)
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, "kernel void decay(global float* a) { a[get_global_id(0)] *= 0.999f; }").build().decay
frame = run.image()
result = numpy.empty_like(frame)
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, frame.nbytes)
for _ in run.frames():
    cl.enqueue_copy(queue, buffer, frame)
    for _ in range(500):
        kernel(queue, (frame.size,), None, buffer).wait()
    cl.enqueue_copy(queue, result, buffer)
run.finish(result)
