"""What Python's lines cost, and whether they do harm. PYTHON names another interpreter than Debian's."""

import collections
import os
import signal
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import options

ROOT = Path(__file__).resolve().parents[2]
PYTHON = os.environ.get("PYTHON", "/usr/bin/python3")
SCRIPTS = ROOT / "tests/traced/python"


def frame_time(*words: str) -> float:
    """In ms, by the program's own clock."""
    with subprocess.Popen(words, text=True, stderr=subprocess.PIPE) as running:
        assert running.stderr
        time = next(float(line.split()[1]) for line in running.stderr if line.startswith("took "))
        running.terminate()  # The routes that clferry would now measure are of no use here.
        running.stderr.read()
    return time


def overhead() -> None:
    """All of tracing is counted, so lines and sampling cost less."""
    print("| Frame | Thread | Untraced, ms | Tracing adds, % | Quartiles |\n|---|---|---|---|---|")
    for side in 1024, 2048:
        for thread in "first", "second":
            more = ["--second-thread"] if thread == "second" else []
            words = [PYTHON, "-B", str(ROOT / "scripts/real_programs/frame_loop.py"), f"--side={side}",
                     "--device=cpu" if options.device == "cpu" else "--device=gpu", *more]
            traced = [str(options.clferry), "trace", "--", *words]
            pairs = [(frame_time(*words), frame_time(*traced)) for _ in range(options.pairs)]
            low, middle, high = statistics.quantiles([100 * (under / plain - 1) for plain, under in pairs], n=4)
            print(f"| {side}×{side} | {thread} | {statistics.median(plain for plain, _ in pairs):.3g} | {middle:.1f} | "
                  f"{low:.1f} to {high:.1f} |", flush=True)
    print("\nThe target is 5%.")


def outcome(*words: str) -> tuple[int, str] | None:
    """Its status and output, or nothing if it hangs."""
    variables = {**os.environ, "PYTHONPATH": str(SCRIPTS / "site-packages"), "PYTHONDONTWRITEBYTECODE": "1"}
    with subprocess.Popen(words, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=variables,
                          start_new_session=True) as running:
        try:
            printed, _ = running.communicate(timeout=60)
        except subprocess.TimeoutExpired:
            os.killpg(running.pid, signal.SIGKILL)
            return None
    return running.returncode, printed


def harm() -> None:
    """The programs take the first device of the first platform. RUNS is how many there are in all."""
    ways = "signals", "threads", "processes", "exit"
    count = int(os.environ.get("RUNS", 1000)) // len(ways)
    print("| Program | Traced runs | As untraced | Hung | Otherwise, by status |\n|---|---|---|---|---|")
    for way in ways:
        words = [PYTHON, str(SCRIPTS / "awkward.py"), way]
        plain = outcome(*words)
        assert plain and plain[0] in (0, 3), f"{way} fails untraced"
        traced = [str(options.clferry), "trace", "--", *words]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            runs = list(pool.map(lambda each: outcome(*each), [traced] * count))
        others = collections.Counter(run[0] for run in runs if run and run != plain)
        print(f"| {way} | {len(runs)} | {runs.count(plain)} | {runs.count(None)} | {dict(others) or 0} |", flush=True)


parts = {"lines-overhead": overhead, "lines-harm": harm}
