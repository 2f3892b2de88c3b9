"""Corrects frames with PyOpenCL's arrays. docs/your-program.md makes it faster with no edit."""

import numpy
import pyopencl as cl
import pyopencl.array

queue = cl.CommandQueue(cl.create_some_context(interactive=False))
images = numpy.random.default_rng(1).random((3, 1024, 1024), dtype=numpy.float32)
dark = cl.array.to_device(queue, images[1])
gain = cl.array.to_device(queue, images[2])
for _ in range(20):
    raw = cl.array.to_device(queue, images[0])
    corrected = (raw - dark) * gain * 100 + 1
    result = corrected.get()
print(f"The brightest pixel is {result.max():.2f}")
