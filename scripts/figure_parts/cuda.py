"""The routes that need an NVIDIA card, against their OpenCL twins and PyTorch."""

import json
import os
import signal
import statistics
import subprocess
import time
from pathlib import Path

from . import clferry, count_outcomes, measure, options, rows_of


class TorchCopy:
    """PyTorch's copy between pinned memory and the card. A call gives one's milliseconds."""

    def __init__(self, side, down, afterwards=lambda host: None):
        import torch
        self.finish, self.afterwards = torch.cuda.synchronize, afterwards
        self.host = torch.ones(side, side).pin_memory()
        device = self.host.cuda()
        self.to, self.source = (self.host, device) if down else (device, self.host)

    def __call__(self):
        began = time.perf_counter()
        self.to.copy_(self.source, non_blocking=True)
        self.finish()
        spent = time.perf_counter() - began
        self.afterwards(self.host)
        return 1000 * spent


def read_on_all_cores(host):
    host.sum()


def measure_in_turns(name, words, case, rival):
    """After each round of case number `case`, pauses the worker and gives `rival` a turn.

    The machine drifts, so the two must take turns as clferry's own cases do. The pause falls into
    the next case's set-up.
    """
    file = Path(options.out, f"{name}.jsonl")
    file.unlink(missing_ok=True)
    run = subprocess.Popen([options.clferry, "run", *words, "--device", options.device, "-o", file],
                           stdout=subprocess.DEVNULL)
    turns, times = 0, []
    while run.poll() is None:
        time.sleep(0.05)
        events = map(json.loads, file.read_text().split("\n")[:-1] if file.exists() else [])
        if turns < sum(e["event"] == "round-finished" and e["caseIndex"] == case
                       for e in events):
            turns += 1
            worker = int(Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text())
            os.kill(worker, signal.SIGSTOP)
            try:
                times += [rival() for _ in range(12)][4:]
            finally:
                os.kill(worker, signal.SIGCONT)
    if run.returncode != 0:
        raise SystemExit(f"the run failed; see {file}")
    return rows_of(clferry("export", file, "--csv", "-")), times


def pinned():
    """The transfer alone. After a download, PyTorch's cores read the frame, as clferry's do."""
    print("| Frame | Direction | OpenCL, ms | CUDA, ms | PyTorch, ms | OpenCL's speed over CUDA's "
          "| CUDA's time over PyTorch's |\n|---|---|---|---|---|---|---|")
    for side, iterations in ((2000, 1000), (8192, 60)):
        for family in ("upload", "download"):
            rival = TorchCopy(side, True, read_on_all_cores) if family == "download" else TorchCopy(side, False)
            words = [f"{family}/buffer-pinned", f"{family}/cuda-pinned", "--size", str(side),
                     "--object", "reused", "--iterations", str(iterations)]
            rows, times = measure_in_turns("cuda-pinned", words, 1, rival)
            opencl, cuda = (float(row["transfer_ms"]) for row in rows.values())
            torch = statistics.median(times)
            print(f"| {side}² | {family} | {opencl:.3g} | {cuda:.3g} | {torch:.3g} | "
                  f"{cuda / opencl:.2f} | {cuda / torch:.2f} |", flush=True)


def pinned_read():
    """What slows a read into pinned memory: the interface, or who has just used the destination."""
    import torch
    other = torch.ones(2000, 2000)
    print("| Who reads 2000² f32 | Between two reads | ms |\n|---|---|---|")
    for between, afterwards in (("Nothing", lambda host: None),
                                ("All cores read other memory", lambda host: other.sum()),
                                ("All cores read the destination", read_on_all_cores)):
        copy = TorchCopy(2000, True, afterwards)
        print(f"| PyTorch | {between} | {statistics.median(copy() for _ in range(200)):.3g} |")
    rows = measure("pinned-read", "download/*-pinned", "--object", "reused", "--frames", "same,different")
    for row in (row for row in rows.values() if "image" not in row["benchmark"]):
        between = "the destination" if row["frames"] == "same" else "the last of many destinations"
        print(f"| `{row['benchmark']}` | All cores read {between} | {float(row['device_median_ms']):.3g} |")


def shapes():
    """Verifies the routes that a CPU device cannot run, in every pixel type and at awkward sizes."""
    rows = measure("card-shapes", "*/cuda*", "display/external-memory", "--size", "1,131x67",
                   "--pixel", "u8,i8,u16,i16,u32,f16,f32,f64,rgb8,rgba8,rgba32f", "--iterations", "1")
    count_outcomes(row for row in rows.values() if row["role"] == "case")


parts = {"cuda-pinned": pinned, "pinned-read": pinned_read, "card-shapes": shapes}
