"""exposure.py, with the gain as an argument."""

import numpy
import pyopencl as cl

from run import Run

SOURCE = "kernel void scale(global float* a, float gain) { a[get_global_id(0)] *= gain; }"

run = Run(frames=8, side=512)
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
frame = run.image()
result = numpy.empty_like(frame)
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, frame.nbytes)
kernel = cl.Program(context, SOURCE).build().scale
for gain in run.frames():
    cl.enqueue_copy(queue, buffer, frame)
    kernel(queue, (frame.size,), None, buffer, numpy.float32(gain))
    cl.enqueue_copy(queue, result, buffer)
run.finish(result)
