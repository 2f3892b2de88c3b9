"""Holds the report's bar against the stopwatches of programs on real libraries."""

import json
import subprocess
from pathlib import Path

from . import options

PROGRAMS = Path(__file__).parent.parent / "real_programs"
# Debian installs the libraries for its own Python.
PYTHON = ["/usr/bin/python3", "-B"]
SCRIPTS = {"PyOpenCL, a kernel": "pyopencl_kernel.py", "pyopencl.array": "pyopencl_array.py",
           "OpenCV": "opencv_filters.py", "silx": "silx_tomography.py"}
PARTS = ("kernels", "moving", "building", "allocating", "waiting", "host")


def output_of(words: list[str]) -> str:
    done = subprocess.run(words, check=False, text=True, capture_output=True)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout


def print_row(name: str, words: list[str], stopwatch: dict[str, float] | None = None) -> None:
    """Unless it is given, the stopwatch is the last line that the traced run prints."""
    file = Path(options.out, f"stopwatch-{''.join(filter(str.isalnum, name))}.json")
    printed = output_of([str(options.clferry), "trace", "--json", str(file),
                         "-o", str(file.with_suffix(".cltrace")), "--", *words])
    answer = json.loads(file.read_text())
    if answer["why_empty"]:
        raise SystemExit(f"the trace of {name} is empty. {answer['why_empty']}")
    timed: dict[str, float] = stopwatch or json.loads(printed.splitlines()[-1])
    untimed = answer["wall_ms"] - sum(timed.values())
    timed = {**timed, "host": timed["host"] + untimed}
    cells = [f"{answer['split_ms'].get(part, 0):.0f} / {timed.get(part, 0):.0f}" for part in PARTS]
    print(f"| {name} | {' | '.join(cells)} | {untimed:.0f} |", flush=True)


def stopwatches() -> None:
    """Needs python3-pyopencl, python3-opencv, python3-silx, libclblast-dev and ffmpeg. Any --device but cpu means the
    first GPU."""
    device = ["--device", "cpu" if options.device == "cpu" else "gpu"]
    clblast = str(Path(options.out, "clblast-iteration").resolve())
    output_of(["c++", "-std=c++20", "-O1", "-g", str(PROGRAMS / "clblast_iteration.cpp"), "-o", clblast,
               "-lclblast", "-lOpenCL"])
    programs = {name: [*PYTHON, str(PROGRAMS / script), *device] for name, script in SCRIPTS.items()}
    programs["CLBlast"] = [clblast, *device]

    print("Each cell is the bar's time / the stopwatch's, in ms. The time outside the stopwatch, such as imports and "
          "the driver's start, counts as its host time.\n")
    print(f"| Program | {' | '.join(map(str.capitalize, PARTS))} | Outside the stopwatch |")
    print("|---" * (len(PARTS) + 2) + "|")
    for name, words in programs.items():
        output_of(words)  # It fills the driver's cache.
        print_row(name, words)
    differences = [*PYTHON, str(PROGRAMS / "ffmpeg_filters.py"), *device]
    ffmpeg = json.loads(output_of(differences))
    print_row("ffmpeg", ffmpeg.pop("command"), ffmpeg)


parts = {"stopwatches": stopwatches}
