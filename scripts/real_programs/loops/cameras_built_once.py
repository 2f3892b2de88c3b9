"""cameras.py, with one program for all frames."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy
import pyopencl as cl

from kernels import SPREAD as SOURCE
from run import Pixels, Run


def smooth(_: int) -> Pixels:
    time.sleep(0.03)
    old = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=frame)
    new = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, frame.nbytes)
    cl.Kernel(program, "spread")(queue, frame.shape, None, old, new)
    result = numpy.empty_like(frame)
    cl.enqueue_copy(queue, result, new)
    return result


run = Run(frames=24, side=128)
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build()
frame = run.image()
with ThreadPoolExecutor(2) as threads:
    results = list(threads.map(smooth, run.frames()))
run.finish(results[-1])
