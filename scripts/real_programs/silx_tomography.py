"""Takes the outliers out of sinograms with silx's median filter, and backprojects them."""

import time

import numpy
import pyopencl.array
from silx.opencl.backprojection import Backprojection
from silx.opencl.medfilt import MedianFilter2D

from devices import queue_on
from stopwatch import Stopwatch, command_line

ANGLES, BINS = 90, 256

queue = queue_on(command_line(__doc__).parse_args().device)
# Each of silx's objects has a queue of its own.
queues = [queue]
watch = Stopwatch(lambda: [each.finish() for each in queues])
with watch.phase("host"):
    sinogram = numpy.random.default_rng(1).random((ANGLES, BINS), dtype=numpy.float32)
with watch.phase("building"):
    median = MedianFilter2D(sinogram.shape, (3, 3), ctx=queue.context)
    backprojection = Backprojection(sinogram.shape, ctx=queue.context)
    queues += [median.queue, backprojection.queue]
with watch.phase("allocating"):
    slice_on_device = pyopencl.array.empty(queue, (BINS, BINS), numpy.float32)
for _ in range(4):
    # silx sends and fetches the sinogram within these calls, so those small transfers count here too.
    with watch.phase("kernels"):
        cleaned = median.medfilt2d(sinogram)
        backprojection.backprojection(cleaned, output=slice_on_device)
    with watch.phase("moving"):
        result = slice_on_device.get()
    with watch.phase("host"):
        time.sleep(0.05)
numpy.testing.assert_allclose(result[BINS // 2, BINS // 2], ANGLES * cleaned.mean(), rtol=0.2)
watch.print()
