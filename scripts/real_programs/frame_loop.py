"""Sends, scales and fetches frames for a second, and prints the time of one."""

import sys
import threading
import time

import numpy
import pyopencl as cl

from devices import queue_on
from stopwatch import command_line

parser = command_line(__doc__)
parser.add_argument("--side", type=int, default=1024)
parser.add_argument("--second-thread", action="store_true")
options = parser.parse_args()
queue = queue_on(options.device)
frame = numpy.ones((options.side, options.side), dtype=numpy.float32)
result = numpy.empty_like(frame)
buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, frame.nbytes)
halve = cl.Program(queue.context, "kernel void halve(global float* a) { a[get_global_id(0)] /= 2; }").build().halve


def one_frame() -> None:
    cl.enqueue_copy(queue, buffer, frame)
    halve(queue, (frame.size,), None, buffer)
    cl.enqueue_copy(queue, result, buffer)
    assert result.max() == 0.5


def loop() -> None:
    one_frame()
    start, frames = time.perf_counter(), 0
    while (seconds := time.perf_counter() - start) < 1:
        one_frame()
        frames += 1
    print(f"took {1000 * seconds / frames} ms", file=sys.stderr)


if options.second_thread:
    threading.Thread(target=loop).start()
else:
    loop()
