"""Whether programs behave the same plain, traced and boosted. They take the first GPU if there is one."""

import collections
import functools
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import options

WAYS = ("trace", "trace --contents", "boost --force")
BATCH = 220
FIXED = r"(?:staged|reused|skipped|tuned) ([\d,]+) "
# It fits the launches of one group that start at a buffer's first byte.
ENTRY = '''[[launch]]
kernel = "stir"
code = {code}
device = {device}
driver = {driver}
range = [16]
group = [16]
assumes = ["argument 1 = 0x00000000"]
new_range = [32]
new_group = [16]
after_source = """
kernel void clferry_tuned(global uchar* bytes, uint first, uint count, uint added) {{ stir(bytes, 0, count, added); }}
"""
'''


def forcing_all(clferry: Path, folder: Path) -> list[str]:
    """The options of `boost` that force every fix. `tune` only tells what the kernel is."""
    answer, tuned = folder / "generated.json", folder / "generated.toml"
    subprocess.run([clferry, "tune", "--time-limit", "1", "--json", answer, "-o", folder / "unused.toml", "--",
                    clferry.with_name("generated-programs"), "0", "6", "--without", "callback",
                    "--without", "user event", "--without", "against"], check=True, capture_output=True)
    stir = next(each for each in json.loads(answer.read_text())["launches"] if each["kernel"] == "stir")
    tuned.write_text(ENTRY.format(**{key: json.dumps(stir[key]) for key in ("code", "device", "driver")}))
    return ["--force", "--tuned", str(tuned)]


def run(way: str, *words: str, **variables: str) -> subprocess.CompletedProcess[str]:
    """An empty way is the plain one."""
    start = [str(options.clferry), *way.split(), "--"] if way else []
    return subprocess.run([*start, *words], env={**os.environ, **variables}, stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, errors="replace", check=False)


def outcomes(way: str, seeds: list[int]) -> tuple[dict[int, str], int]:
    """Each seed's digest or failure, and how many calls a fix acted on. A failure ends its process."""
    program = str(Path(options.clferry).with_name("generated-programs"))
    found: dict[int, str] = {}
    fixed = 0
    while left := seeds[len(found):]:
        span = range(left[0], left[-1] + 1)
        skipped = [word for seed in span if seed not in left for word in ("--skip", str(seed))]
        done = run(way, program, str(span.start), str(len(span)), *skipped,
                   *shlex.split(os.environ.get("GENERATED", "")))
        lines = re.findall(r"^seed (\d+): (?:([0-9a-f]+|FAILED .*)$)?", done.stdout, re.MULTILINE)
        if not lines:
            raise SystemExit(f"{program} did not start:\n{done.stdout}{done.stderr}")
        found |= {int(seed): outcome or "FAILED by a crash" for seed, outcome in lines}
        last = int(lines[-1][0])
        if done.returncode != 0 and not found[last].startswith("FAILED"):
            found[last] = f"FAILED after its end, with status {done.returncode}"
        fixed += sum(int(count.replace(",", "")) for count in re.findall(FIXED, done.stderr))
    return found, fixed


def all_outcomes(way: str, seeds: list[int]) -> tuple[dict[int, str], int]:
    batches = [seeds[start:start + BATCH] for start in range(0, len(seeds), BATCH)]
    with ThreadPoolExecutor(max(1, len(os.sched_getaffinity(0)) // 3)) as pool:
        results = list(pool.map(functools.partial(outcomes, way), batches))
    return {seed: outcome for batch, _ in results for seed, outcome in batch.items()}, sum(n for _, n in results)


def invisible() -> None:
    """GENERATED adds options. To see a difference, compare what `generated-programs SEED 1 --verbose` prints. A program
    on which the driver fails by itself is left out, and the second plain run shows how often it does so by chance."""
    plain, _ = all_outcomes("", list(range(options.programs)))
    seeds = [seed for seed, outcome in sorted(plain.items()) if not outcome.startswith("FAILED")]
    print(f"Of {options.programs:,} programs, {len(seeds):,} are right with no layer.\n")
    print("| Run | The same as plain | The same at a second try | Calls of the fixes |\n|---|---|---|---|")
    faults = []
    every_fix = " ".join(["boost", *forcing_all(Path(options.clferry), Path(options.out))])
    for way in (*WAYS[:-1], every_fix, ""):
        found, fixed = all_outcomes(way, seeds)
        wrong = [seed for seed in seeds if found[seed] != plain[seed]]
        again, _ = all_outcomes(way, wrong)
        faults += [f"- Seed {seed}, {way or 'plain'}: {found[seed]}, then {again[seed]} (plain: {plain[seed]})"
                   for seed in wrong]
        print(f"| {way or 'plain'} | {len(seeds) - len(wrong):,} | "
              f"{sum(again[seed] == plain[seed] for seed in wrong)} | "
              f"{fixed:,} |", flush=True)
    if faults:
        print("", *faults, sep="\n")
        raise SystemExit("Some programs did not agree.")


def piglit() -> None:
    """PIGLIT names the folder that holds piglit's bin and lib."""
    folder = Path(os.environ.get("PIGLIT", "/usr/lib/x86_64-linux-gnu/piglit"))
    programs = sorted([*folder.glob("bin/cl-api-*"), *folder.glob("bin/cl-custom-*")])
    if not programs:
        raise SystemExit(f"{folder}/bin has no cl-api-* programs. Set PIGLIT to piglit's folder.")
    libraries = os.pathsep.join(filter(None, [str(folder / "lib"), os.environ.get("LD_LIBRARY_PATH")]))

    def verdicts(way: str, program: Path) -> list[str]:
        """Of its subtests, and last of the whole program."""
        printed = run(way, str(program), LD_LIBRARY_PATH=libraries).stdout
        whole = re.findall(r'^PIGLIT: \{"result": "(\w+)"', printed, re.MULTILINE)
        return re.findall(r'^PIGLIT: \{"subtest".*', printed, re.MULTILINE) + (whole or ["no verdict"])

    plain = {program: verdicts("", program) for program in programs}
    counts = collections.Counter(each[-1] for each in plain.values())
    if not counts["pass"]:
        raise SystemExit(f"No program passes by itself. Run {programs[0]} to see why.")
    print(f"Plain, the {len(programs)} programs give:", ", ".join(f"{n} {name}" for name, n in counts.most_common()))
    print("\n| Run | The same verdicts as plain | Others |\n|---|---|---|")
    agreed = True
    for way in WAYS:
        others = [program.name for program in programs if verdicts(way, program) != plain[program]]
        print(f"| {way} | {len(programs) - len(others)} | {', '.join(others)} |", flush=True)
        agreed = agreed and not others
    if not agreed:
        raise SystemExit("Some verdicts changed.")


parts = {"invisible": invisible, "piglit": piglit}
