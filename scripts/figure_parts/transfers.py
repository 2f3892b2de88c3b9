"""The six methods, the default run, and the transfer routes against their peers."""

import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from . import chosen_device, clferry, draw, measure, number, options, table


def six_methods():
    table(measure("six-methods", "tutorial/*", "--size", "2000", "--iterations", "10000"))
    draw("six-methods", "comparison")
    draw("six-methods", "convergence")


def default_run():
    clferry("run", "--device", options.device, "--iterations", "1")  # The driver caches kernels.
    firsts, totals = [], []
    for _ in range(5):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "run.jsonl")
            began = time.monotonic()
            run = subprocess.Popen([options.clferry, "run", "--device", options.device, "-o", file],
                                   stdout=subprocess.DEVNULL)
            while run.poll() is None and not (file.exists() and b"warm-samples" in file.read_bytes()):
                time.sleep(0.02)
            firsts.append(time.monotonic() - began)
            if run.wait() != 0:
                raise SystemExit("the default run failed")
            totals.append(time.monotonic() - began)
    for name, times in (("First result", firsts), ("Whole run", totals)):
        print(f"{name}: {statistics.median(times):.2f} s, at most {max(times):.2f} s in 5 runs.")


def streams():
    rows = measure("streams", "stream/*", "--size", "8192", "--iterations", "28")
    table(rows)
    draw("streams", "timeline")
    rate = {row["benchmark"]: float(row["gb_per_s"]) for row in rows.values()}
    print()
    for row in (row for row in rows.values() if row["frames_per_s"]):
        print(f"- {row['benchmark']}: {number(row, 'frames_per_s')} frames/s, latency p50 "
              f"{number(row, 'latency_p50_ms')} ms, p99 {number(row, 'latency_p99_ms')} ms, "
              f"{rate[row['benchmark']] / rate['stream/duplex']:.2f} of duplex")


def frames():
    """Staged against plain transfers at a camera's sizes, of one frame and of different ones."""
    print("| Frame | Direction | Plain, same | Plain, different | Staged, different | Gain |")
    print("|---|---|---|---|---|---|")
    for size, pixel in (("1920x1080", "u16"), ("2000x2000", "f32"), ("8192x8192", "f32")):
        ways = {"upload": "write", "download": "read"}
        keys = [f"{family}/buffer-{way}" for family in ways for way in (ways[family], "staged")]
        rows = measure(f"frames-{size}", *keys, "--size", size, "--pixel", pixel,
                       "--object", "reused", "--frames", "same,different")
        moving = {(row["benchmark"], row["frames"]): float(row["transfer_ms"])
                  for row in rows.values()}
        for family, way in ways.items():
            same, plain, staged = (moving[f"{family}/buffer-{by}", kind] for by, kind in
                                   ((way, "same"), (way, "different"), ("staged", "different")))
            print(f"| {size} {pixel} | {family} | {same:.3g} ms | {plain:.3g} ms | "
                  f"{staged:.3g} ms | {plain / staged:.2f} |")


def display():
    rows = measure("display", "display/*")
    table(rows)
    times = {row["benchmark"]: row["median_ms"] for row in rows.values()}
    if shared := times["display/external-memory"]:
        print(f"\nShared memory is {float(times['display/pixel-buffer']) / float(shared):.1f} "
              "times as fast as the pixel buffer.")


def library():
    """The library's transfer in turns with the plain call, once it has chosen its way."""
    lines = subprocess.run([Path(options.clferry).with_name("library-probe"),
                            str(chosen_device()["index"])],
                           check=True, text=True, stdout=subprocess.PIPE).stdout.splitlines()
    print("| Frame, f32 | Direction | Plain call, ms | Library, ms | Speed over the plain call |")
    print("|---|---|---|---|---|")
    for side, direction, plain, ours in map(str.split, lines):
        print(f"| {side}² | {direction} | {float(plain):.3g} | {float(ours):.3g} | "
              f"{float(plain) / float(ours):.2f} |")


def clpeak_rates(device):
    """Its blocking write and read, which come first."""
    words = ["clpeak", "--transfer-bandwidth", "-p", str(device["platform"]["index"]),
             "-d", str(device["indexInPlatform"])]
    rates = {}
    with subprocess.Popen(words, text=True, stdout=subprocess.PIPE) as run:
        for line in run.stdout:
            if found := re.search(r"(enqueue\w+Buffer) +: ([\d.]+)", line):
                rates[found[1]] = float(found[2])
            if len(rates) == 2:
                run.terminate()
                break
    return rates


def clpeak():
    """clpeak 1.1 times only the transfer call, so that phase is what it is compared with."""
    device = chosen_device()
    # Its size: half the largest allocation, up to 512 MiB on a CPU and 2 GiB on anything else.
    floats = min(device["maxAllocation"] // 8, 1 << (27 if device["type"] == "cpu" else 29))
    calls = {"upload/buffer-write": "enqueueWriteBuffer", "download/buffer-read": "enqueueReadBuffer"}
    before = clpeak_rates(device)
    # clpeak's array starts 16 bytes past a page boundary.
    rows = measure("clpeak", *calls, "--size", f"16384x{floats // 16384}", "--object", "reused",
                   "--iterations", "3", "--host-offset", "0,16")
    after = clpeak_rates(device)
    print("| Call, GB/s | clpeak, before | clpeak, after | clferry | clferry, offset 16 |")
    print("|---|---|---|---|---|")
    for key, call in calls.items():
        ours = [int(row["bytes"]) / float(row["transfer_ms"]) / 1e6
                for row in rows.values() if row["benchmark"] == key]
        print(f"| `{call}` |", *(f"{rate:.1f} |" for rate in (before[call], after[call], *ours)))


parts = {"six-methods": six_methods, "default-run": default_run, "streams": streams,
         "frames": frames, "display": display, "library": library, "clpeak": clpeak}
