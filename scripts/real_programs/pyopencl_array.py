"""Corrects frames for their dark current and gain, with the arithmetic of pyopencl.array."""

import numpy
import pyopencl.array

from devices import queue_on
from stopwatch import Stopwatch, command_line


def corrected(raw: pyopencl.array.Array, dark: pyopencl.array.Array, gain: pyopencl.array.Array
              ) -> pyopencl.array.Array:
    return (raw - dark) * gain


queue = queue_on(command_line(__doc__).parse_args().device)
watch = Stopwatch(queue.finish)
with watch.phase("host"):
    frame, dark, gain = numpy.random.default_rng(1).random((3, 1024, 2048), dtype=numpy.float32)
# PyOpenCL builds each operation's kernel at its first use.
with watch.phase("building"):
    tiny = pyopencl.array.to_device(queue, frame[:1])
    corrected(tiny, tiny, tiny)
with watch.phase("moving"):
    dark_on_device, gain_on_device = (pyopencl.array.to_device(queue, each) for each in (dark, gain))
for _ in range(15):
    with watch.phase("moving"):
        on_device = pyopencl.array.to_device(queue, frame)
    with watch.phase("kernels"):
        on_device = corrected(on_device, dark_on_device, gain_on_device)
    with watch.phase("moving"):
        result = on_device.get()
    with watch.phase("host"):
        numpy.sort(result[:128])
numpy.testing.assert_allclose(result[0], ((frame - dark) * gain)[0], atol=1e-6)
watch.print()
