"""Fades a frame with a kernel of its own, which it builds again for each frame."""

import numpy
import pyopencl as cl

SOURCE = "kernel void fade(global float* pixels) { pixels[get_global_id(0)] *= 0.9f; }"

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
frame = numpy.ones((512, 512), numpy.float32)
buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=frame)
for _ in range(20):
    program = cl.Program(context, SOURCE).build()
    program.fade(queue, (frame.size,), None, buffer)
    cl.enqueue_copy(queue, frame, buffer)
print(f"The last frame has faded to {frame.mean():.3f}")
