"""colours.py, with buffers that share the memory of its arrays."""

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
grey = cl.Buffer(context, cl.mem_flags.USE_HOST_PTR, hostbuf=frame)
buffer = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 3 * frame.nbytes)
for _ in run.frames():
    cl.enqueue_map_buffer(queue, grey, cl.map_flags.WRITE, 0, frame.shape, numpy.float32)[0].base.release(queue)
    result = None  # This unmaps the last one.
    kernel(queue, (frame.size,), None, grey, buffer)
    result, _ = cl.enqueue_map_buffer(queue, buffer, cl.map_flags.READ, 0, shape, numpy.float32)
assert result is not None
run.finish(result)
