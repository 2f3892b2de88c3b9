"""What the programs here share: their sizes, their own clock and their result's file."""

import argparse
import sys
import time
from collections.abc import Iterator

import numpy
import numpy.typing

Pixels = numpy.typing.NDArray[numpy.float32]


class Run:
    def __init__(self, frames: int, side: int) -> None:
        parser = argparse.ArgumentParser()
        parser.add_argument("--frames", type=int, default=frames)
        parser.add_argument("--side", type=int, default=side, help="of a frame, in pixels")
        parser.add_argument("--out", help="a file for the last result, as raw 32-bit floats")
        self._asked = parser.parse_args()
        self._start = time.perf_counter()
        self.side: int = self._asked.side

    def image(self, seed: int = 1) -> Pixels:
        """Noise between 1 and 2."""
        return numpy.random.default_rng(seed).random((self.side, self.side), dtype=numpy.float32) + numpy.float32(1)

    def frames(self) -> Iterator[int]:
        """The clock leaves out the first, in which libraries build their kernels."""
        for number in range(self._asked.frames):
            if number == 1:
                self._start = time.perf_counter()
            yield number

    def finish(self, result: numpy.typing.ArrayLike) -> None:
        print(f"took {1000 * (time.perf_counter() - self._start):.1f} ms", file=sys.stderr)
        if self._asked.out:
            numpy.asarray(result, numpy.float32).tofile(self._asked.out)
