"""Whether tuning finds the best configuration, and whether advice's code takes the advised time."""

import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

from . import options, rows_of

DEFINES = "--define", "ACROSS=1,2,4", "--define", "DOWN=1,2,4"
LOCALS = "1x8,2x2,2x64,4x4,4x32,8x2,8x8,16x2,16x16,32x4,128x1"


def run(*words):
    return subprocess.run([Path(options.clferry).resolve(), *words], cwd=options.out, check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def starter(name):
    if not Path(options.out, name + ".toml").exists():
        run("kernel", "--starter", name)
    return name + ".toml"


def tune(*words):
    """The right configurations by their ids, the fastest first, and the seconds that it took."""
    began = time.monotonic()
    rows = rows_of(run("kernel", starter("convolve"), "--device", options.device, "--csv", "-", "--size",
                       "256" if options.device == "cpu" else "2048", *words))
    placed = [row for row in rows.values() if row["role"] == "case" and row["rank"]]
    placed.sort(key=lambda row: (row["stop_rule"] == "outpaced", float(row["median_ms"])))
    return {row["case_id"]: row for row in placed}, time.monotonic() - began


def in_turns(rows):
    """Each pair of a set of defines and a local size among these rows, measured in one run."""
    values = {}
    for row in rows:
        for name, value in (each.split("=") for each in row["defines"].split()):
            values.setdefault(name, set()).add(value)
    defines = [word for name, each in values.items() for word in ("--define", f"{name}={','.join(sorted(each))}")]
    return tune(*defines, "--local", ",".join(sorted({row["local"] for row in rows})), "--iterations", "400")[0]


def tuning():
    """TRIES changes the number of tries from 10."""
    space = *DEFINES, "--local", LOCALS
    # The first fills the driver's cache, so that neither kind of run pays for building.
    tune(*space, "--iterations", "1")
    long, took = tune(*space, "--iterations", "1000" if options.device == "cpu" else "4000")
    best = next(iter(long.values()))
    near = sum(float(row["median_ms"]) <= 1.05 * float(best["median_ms"]) for row in long.values())
    print(f"{len(long)} configurations, of which {near} are within 5% of the best, {best['label']}. "
          f"The long run took {took:.0f} s.\n", flush=True)
    tries = [tune(*space) for _ in range(int(os.environ.get("TRIES", "10")))]
    winners = [next(iter(rows.values())) for rows, _ in tries]
    again = in_turns([best, *winners])
    print("| Winner | Over the best, in turns | Its interval reaches the best's | Seconds | Of the long run |\n|---|---|---|---|---|")
    for winner, (_, seconds) in zip(winners, tries):
        own, other = again[winner["case_id"]], again[best["case_id"]]
        print(f"| {winner['label']} | {float(own['median_ms']) / float(other['median_ms']):.3f} | "
              f"{float(own['ci_low_ms']) <= float(other['ci_high_ms'])} | {seconds:.1f} | {seconds / took:.2f} |")


def code():
    """CXX and CXXFLAGS are honoured, OPENCL_LIBS replaces -lOpenCL, and PYTHON is the one with PyOpenCL."""
    print("| Memory | Code | Advised | Advice, ms | Code, ms | Ratio |\n|---|---|---|---|---|---|")
    for allocation in "own", "given":
        for file in "route.cpp", "route.py":
            answer = json.loads(run("advise", "--kernel", starter("separable"), "--local", "32x8", "--frames", "same", "--device", options.device,
                                    "--size", "1920x1080", "--allocation", allocation, "--time-limit", "9", "--json", "--code", file))
            path = f"{options.out}/{file}"
            key = Path(path).read_text(encoding="utf-8").split()[1].rstrip(":")
            route = next(each for each in answer["routes"] if each["benchmark"] == key)
            command = [os.environ.get("PYTHON", sys.executable), path]
            if file.endswith("cpp"):
                command = [f"{options.out}/route"]
                subprocess.run([*shlex.split(os.environ.get("CXX", "c++")), "-std=c++17", "-O3", "-pthread",
                                *shlex.split(os.environ.get("CXXFLAGS", "")), path, "-o", *command,
                                *shlex.split(os.environ.get("OPENCL_LIBS", "-lOpenCL"))], check=True)
            own = statistics.median(
                float(re.match(r"Median (\S+) ms", subprocess.check_output(command, text=True))[1]) for _ in range(3))
            print(f"| {allocation} | `{file}` | `{key}` | {route['median_ms']:.3g} | {own:.3g} | "
                  f"{own / route['median_ms']:.2f} |", flush=True)


parts = {"kernel-tuning": tuning, "kernel-code": code}
