"""What the programs here share. They use nothing of clferry's, so their clocks can be held against its report."""

import argparse
import contextlib
import json
import time
from collections.abc import Callable, Iterator
from typing import Literal

Part = Literal["building", "allocating", "moving", "kernels", "host"]


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--device", choices=("cpu", "gpu"), help="by default a GPU, where there is one")
    return parser


class Stopwatch:
    """Adds up the time of each part of the bar."""

    def __init__(self, finish: Callable[[], object]) -> None:
        self._finish = finish
        self._ms: dict[Part, float] = {}

    @contextlib.contextmanager
    def phase(self, part: Part) -> Iterator[None]:
        """It ends when the device has finished too."""
        start = time.perf_counter()
        yield
        self._finish()
        self._ms[part] = self._ms.get(part, 0) + 1000 * (time.perf_counter() - start)

    def print(self) -> None:
        print(json.dumps(self._ms))
