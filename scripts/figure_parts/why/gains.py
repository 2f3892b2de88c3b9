"""What the what-ifs and the advice gain, and what the counting costs."""

import os
import re
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import options
from .common import Answer, folder, kernel, run, with_interval

TRIALS = {"Axes the wrong way round": ["wrong_way_round"], "Naive transpose": ["transpose"],
          "3×3 box filter": ["box", "--arg", "radius=1"], "7×7 box filter": ["box", "--arg", "radius=3"],
          "Point operation": ["point"]}
SUBTRACTION = """import numpy, pyopencl, pyopencl.array
queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
a, b = (pyopencl.array.to_device(queue, each) for each in numpy.random.default_rng(1).random((2, 1024, 2048), "f"))
(a - b).get()
"""


def size() -> str:
    return "2000" if options.device == "cpu" else "8192"


def print_best(title: str, answer: Answer) -> None:
    best = answer["rewrites"][0]
    gain = with_interval(best, "gain")
    print(f"| {title} | `{best['name']}`, {best['local']} | {gain} | {best['identical']} |", flush=True)


def rewrites() -> None:
    """SECONDS_EACH is the time limit. With AT_ONCE=5 the kernels share the device, which they seldom need."""
    def explain(number: int, title: str) -> Answer:
        return kernel(f"trial-{number}", str(Path(__file__).with_name("trials.cl").resolve()), "--name", *TRIALS[title],
                      "--size", size(), "--fixed-size", "--local", "driver", "--explain",
                      "--time-limit", os.environ.get("SECONDS_EACH", "180"))
    print("| Kernel | Best rewrite | Gain | Identical |\n|---|---|---|---|")
    with ThreadPoolExecutor(int(os.environ.get("AT_ONCE", "1"))) as pool:
        for title, answer in zip(TRIALS, pool.map(explain, range(len(TRIALS)), TRIALS)):
            print_best(title, answer)


def captured() -> None:
    """PYTHON is the one with PyOpenCL."""
    before = set(folder().glob("axpbyz*.toml"))
    run("trace", "--capture", "axpbyz", "--", os.environ.get("PYTHON", sys.executable), "-c", SUBTRACTION)
    [description] = set(folder().glob("axpbyz*.toml")) - before
    print_best("`axpbyz`", kernel("axpbyz", str(description), "--explain"))


def starter(name: str) -> Path:
    """A fresh copy."""
    for old in folder().glob(f"{name}.*"):
        old.unlink()
    return folder() / run("kernel", "--starter", name).split()[-1]


def followed(source: str, cause: Answer) -> str:
    """The starter's source after the cause's next step: its sketch for a body, or else a longer row."""
    if not cause["sketch"]:
        return source.replace("[16][16]", "[16][17]")
    if group := re.search(r"reqd_work_group_size\(.*?\)", cause["sketch"]):
        source = re.sub(r"reqd_work_group_size\(.*?\)", group[0], source, count=1)
    return f"{source[:source.index('{') + 1]}\n{cause['sketch']}}}\n"


def transpose() -> None:
    description = starter("transpose")
    source = description.with_suffix(".cl")
    print("| Step | Of the tuned transpose's speed | Cause |\n|---|---|---|")
    for step in range(4):
        answer = kernel(f"step-{step}", str(description), "--size", size(), "--iterations", "40",
                        "--explain", "--no-rewrites")
        tuned = next(each for each in answer["configurations"] if each["case_id"].startswith("transpose/tuned"))
        share = {"share": 1 / tuned["gain"], "ci_low": 1 / tuned["ci_high"], "ci_high": 1 / tuned["ci_low"]}
        found = answer["cpu_causes" if options.device == "cpu" else "causes"]
        print(f"| {step} | {with_interval(share, 'share')} | {found[0]['text'] if found else 'None'} |", flush=True)
        if not found:
            break
        source.write_text(followed(source.read_text(encoding="utf-8"), found[0]), encoding="utf-8")
        if sides := re.search(r"range = .*", found[0]["sketch"]):
            text = description.read_text(encoding="utf-8")
            description.write_text(re.sub(r"range = .*", sides[0], text), encoding="utf-8")


def counting_time() -> None:
    """From the end of the tuning's report to the end of the command."""
    print("| Starter | Seconds, median | Least to most of 3 |\n|---|---|---|")
    for name in "blur", "edges", "transpose", "convolve", "separable", "histogram":
        file = starter(name)
        times = []
        for _ in range(3):
            kernel("counted", str(file), "--time-limit", "1", "--csv", "tuned.csv", "--explain", "--no-rewrites")
            times.append(time.time() - (folder() / "tuned.csv").stat().st_mtime)
        print(f"| `{name}` | {statistics.median(times):.2f} | {min(times):.2f} to {max(times):.2f} |", flush=True)
