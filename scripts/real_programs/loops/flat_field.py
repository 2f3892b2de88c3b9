"""Corrects frames for their dark current and gain, with the arithmetic of pyopencl.array."""

import pyopencl as cl
import pyopencl.array

from run import Run

run = Run(frames=12, side=1024)
queue = cl.CommandQueue(cl.create_some_context(interactive=False))
frame = run.image()
dark = cl.array.to_device(queue, run.image(2))
gain = cl.array.to_device(queue, run.image(3))
for _ in run.frames():
    raw = cl.array.to_device(queue, frame)
    corrected = (raw - dark) * gain * 100 + 1
    result = corrected.get()
run.finish(result)
