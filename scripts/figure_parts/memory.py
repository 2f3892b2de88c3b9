"""The peak memory of a run, against the bound of 8 frames and 400 MB."""

import os
import re
import subprocess
import time
from pathlib import Path

from . import clferry, options, rows_of

TRANSFERS = ["tutorial/*", "upload/*", "download/*", "round-trip/*", "display/*"]
KERNELS = ["copy/*", "transpose/*", "convolve/*", "sample/*", "access/*"]

# A CPU driver's image kernels take many seconds a step at 8192², so that size has nearly every
# buffer route and a few image routes. An image route holds as many objects as its buffer twin.
LARGE = ["tutorial/*", "upload/buffer-*", "upload/svm", "upload/image-via-buffer",
         "download/buffer-*", "download/image-staged", "round-trip/buffer-*",
         "display/*", "copy/*", "transpose/host", "transpose/t*",
         "convolve/direct", "convolve/via-transpose", "convolve/tuned", "sample/buffer",
         "access/buffer", "--reads", "rows"]


def peak(*words):
    """The sum of the program's and the worker's highest resident sizes, and the run's rows.

    The kernel keeps both marks, so no short peak is missed. They need not have fallen together,
    and pages that both map count twice, so the sum is an upper bound.
    """
    table = Path(options.out, "memory.csv")
    program = subprocess.Popen([options.clferry, "run", *words, "--device", options.device,
                                "--timeout", "600", "--csv", table],
                               stdout=subprocess.DEVNULL)
    own = 0
    while True:
        if mark := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{program.pid}/status").read_text()):
            own = int(mark[1])
        ended, _, usage = os.wait4(program.pid, os.WNOHANG)
        if ended:
            return (own + usage.ru_maxrss) * 1024, rows_of(table.read_text()).values()
        time.sleep(0.05)


def report(side, rounds, runs):
    frame = side * side * 4
    in_stream = 16 if frame <= 16 << 20 else 8
    print("| Run | Cases | Not ok | Peak, MB | In frames | Bound, MB | Met |")
    print("|---|---|---|---|---|---|---|")
    for name, words in runs.items():
        size = [] if "--input" in words else ["--size", str(side)]
        used, rows = peak(*words, *size, "--iterations", str(rounds))
        streams = any(row["benchmark"].startswith("stream/") for row in rows)
        bound = (8 + streams * in_stream) * frame + 400e6
        print(f"| {side}² f32, {name} | {len(rows)} | {sum(r['status'] != 'ok' for r in rows)} | "
              f"{used / 1e6:.0f} | {used / frame:.1f} | {bound / 1e6:.0f} | "
              f"{'yes' if used <= bound else 'no'} |", flush=True)


def memory():
    report(2000, 2, {
        "all but streams": [*TRANSFERS, *KERNELS, "--object", "new,reused"],
        "transfers in many settings": [
            "*load/buffer-*", "round-trip/buffer-*", "--object", "new,reused",
            "--pages", "touched,fresh", "--host-offset", "0,4,16,64"],
        "every benchmark": ["*"]})


def memory_large():
    image = Path(options.out, "memory.tif")
    clferry("phantom", "--size", "8192", "-o", image)
    report(8192, 1, {
        "every family but streams": LARGE,
        "streams": ["upload/buffer-write", "stream/*"],
        "from a file": ["convolve/via-transpose", "--input", image]})
    image.unlink()


parts = {"memory": memory, "memory-large": memory_large}
