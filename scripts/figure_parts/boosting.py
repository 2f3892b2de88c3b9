"""What `boost` and `tune` gain on unmodified programs, and the memory that the pool takes."""

import hashlib
import json
import os
import re
import statistics
from dataclasses import dataclass
from pathlib import Path

from . import options
from .loops.catalog import Runner, output_of, why_absent

ROUNDS = int(os.environ.get("ROUNDS", 5))


@dataclass(frozen=True)
class Loop:
    library: str
    source: str
    on_cpu: tuple[int, int]  # Frames, and their side.
    on_gpu: tuple[int, int]
    counts: bool = True  # In the mean.


LOOPS = (Loop("opencv", "chain.py", (20, 1024), (300, 2048)),
         Loop("opencv", "flow.py", (8, 256), (100, 1024)),
         Loop("pyopencl", "flat_field.py", (30, 2048), (200, 2048)),
         Loop("silx", "median.py", (8, 256), (150, 2048)),
         Loop("silx", "tomography.py", (20, 256), (100, 1024)),
         Loop("silx", "keypoints.py", (6, 256), (50, 1024)),
         Loop("reikna", "spectrum.py", (20, 512), (150, 2048), False),
         Loop("clblast", "rows.cpp", (30, 600), (60, 600), False))


def gains_of(runner: Runner, loop: Loop) -> list[float]:
    """Prints its row. Each gain is the median of the rounds' own ratios."""
    command = runner.command(loop.source, *(loop.on_cpu if options.device == "cpu" else loop.on_gpu))
    clferry, tuned, work = str(options.clferry), runner.folder / f"{loop.source}.toml", runner.folder / "work.json"
    tuned.unlink(missing_ok=True)
    output_of(command, runner.variables)  # It fills the caches of builds.
    tuning = output_of([clferry, "tune", "-o", str(tuned), "--time-limit", "20", "--", *command], runner.variables)
    tuned.with_suffix(".txt").write_text(tuning.stderr)
    ways: list[list[str]] = [[], [clferry, "boost", "--json", str(work), "--"]]
    if tuned.exists():
        ways.append([clferry, "boost", "--json", str(work), "--tuned", str(tuned), "--"])
    order = list(range(len(ways)))
    times: list[list[float]] = [[] for _ in ways]
    results: list[set[bytes]] = [set() for _ in ways]
    fixes: set[str] = set()
    for number in range(ROUNDS):
        for way in order[::-1] if number % 2 else order:
            said = output_of([*ways[way], *command], runner.variables).stderr
            times[way].append(float(re.findall(r"took ([\d.]+) ms", said)[-1]))
            results[way].add(hashlib.sha256((runner.folder / f"{loop.source}.raw").read_bytes()).digest())
            fixes |= {fix["name"] for fix in json.loads(work.read_text())["fixes"] if fix["calls"]} if way else set()
    ratios = [sorted(plain / own for plain, own in zip(times[0], each)) for each in (times[1], times[-1])]
    cells = [f"{statistics.median(each):.2f} ({each[0]:.2f} to {each[-1]:.2f})" for each in ratios]
    same = "yes" if len(set.union(*results)) == 1 else "plain runs differ" if len(results[0]) > 1 else "**no**"
    acted = ", ".join(sorted(fixes))
    print(f"| {loop.source} | {statistics.median(times[0]):.0f} | {cells[0]} | "
          f"{cells[1] if tuned.exists() else 'no change'} | {acted} | {same} |", flush=True)
    return [statistics.median(each) for each in ratios]


def boosted_loops() -> None:
    """Any --device but cpu means the first GPU. PROGRAMS picks some by name, and ROUNDS says how often each runs."""
    folder = Path(options.out, "boosted")
    folder.mkdir(exist_ok=True)
    runner = Runner("cpu" if options.device == "cpu" else "gpu", folder)
    picked = os.environ.get("PROGRAMS", "").split()
    counted = []
    print("| Program | Plain loop, ms | `boost` | With `tune` | Fixes that acted | Same bits |\n" + "|---" * 6 + "|")
    for loop in LOOPS:
        if picked and Path(loop.source).stem not in picked:
            continue
        try:
            if absent := why_absent(loop.library):
                raise RuntimeError(absent)
            gains = gains_of(runner, loop)
            counted += [gains] if loop.counts else []
        except RuntimeError as error:
            print(f"| {loop.source} | {str(error).splitlines()[-1]} | | | | |", flush=True)
    if counted:
        boosted, tuned = (statistics.geometric_mean(each) for each in zip(*counted))
        print(f"\nThe geometric mean of {len(counted)} is {boosted:.2f} with boost, and {tuned:.2f} with tune too.")


def pool_memory() -> None:
    """The programs take the first GPU if there is one. They print what they held, and the host's memory in MiB."""
    program = str(Path(options.clferry).with_name("traced-program"))
    print("| Program | Plain | `boost` | `boost --force` |\n|---|---|---|---|")
    for name, count in ("fills-memory", 1), ("sizes-never-repeat", 3000), ("many-frames", 100_000):
        boost = [str(options.clferry), "boost"]
        ways: list[list[str]] = [[], [*boost, "--"], [*boost, "--force", "--"]]
        cells = [output_of([*way, program, name, str(count)]).stdout.strip() for way in ways]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


parts = {"boosted-loops": boosted_loops, "pool-memory": pool_memory}
