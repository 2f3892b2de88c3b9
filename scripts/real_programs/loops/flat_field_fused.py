"""flat_field.py, with one kernel for the whole formula."""

import pyopencl as cl
import pyopencl.array
from pyopencl.elementwise import ElementwiseKernel

from run import Run

run = Run(frames=12, side=1024)
queue = cl.CommandQueue(cl.create_some_context(interactive=False))
frame = run.image()
dark = cl.array.to_device(queue, run.image(2))
gain = cl.array.to_device(queue, run.image(3))
formula = ElementwiseKernel(queue.context, "float *a, float *b, float *c", "a[i] = (a[i] - b[i]) * c[i] * 100 + 1")
for _ in run.frames():
    raw = cl.array.to_device(queue, frame)
    formula(raw, dark, gain)
    result = raw.get()
run.finish(result)
