"""flat_field.py, with a memory pool."""

import pyopencl as cl
import pyopencl.array
import pyopencl.tools

from run import Run

run = Run(frames=12, side=1024)
queue = cl.CommandQueue(cl.create_some_context(interactive=False))
frame = run.image()
dark = cl.array.to_device(queue, run.image(2))
gain = cl.array.to_device(queue, run.image(3))
pool = cl.tools.MemoryPool(cl.tools.ImmediateAllocator(queue))
for _ in run.frames():
    raw = cl.array.to_device(queue, frame, allocator=pool)
    corrected = (raw - dark) * gain * 100 + 1
    result = corrected.get()
run.finish(result)
