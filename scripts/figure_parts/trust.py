"""Whether comparisons can be trusted, and whether the window keeps its limits.

These need a build with the tests, which has the fault library and window-probe.
"""

import json
import math
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from . import clferry, options, rows_of

ROUTES = ["tutorial/write-buffer", "tutorial/write-image", "transpose/tuned"]
DELAYED = "tutorial/write-image"


def with_fault(rules):
    library = Path(options.clferry).resolve().parent.parent / "tests/libdriver-faults.so"
    if not library.exists():
        raise SystemExit(f"{library} is missing; build the tests")
    return {"LD_PRELOAD": str(library), "CLFERRY_FAULTS": rules}


def save_run(path, size, iterations, environment=None):
    subprocess.run([options.clferry, "run", *ROUTES, "--device", options.device, "--size", size,
                    "--iterations", iterations, "-o", path], check=True,
                   stdout=subprocess.DEVNULL, env=os.environ | (environment or {}))
    return path


def stretched(path):
    """A copy of a run in which the route took exactly 30% longer. A real delay can cost more."""
    events = [json.loads(line) for line in Path(path).read_text().splitlines()]
    index = [case["benchmark"]["key"] for case in events[0]["plan"]["cases"]].index(DELAYED)
    for event in events:
        if event["event"] == "warm-samples" and event["caseIndex"] == index:
            event["samples"]["wall"] = [round(1.3 * each) for each in event["samples"]["wall"]]
    copy = Path(path).with_suffix(".stretched")
    copy.write_text("".join(json.dumps(event) + "\n" for event in events))
    return copy


def judge(plain, delayed):
    def rows(old, new):
        return list(rows_of(clferry("compare", old, new, "--csv", "-")).values())

    def fires(old, new):
        return subprocess.run([options.clferry, "compare", old, new, "--fail-if-slower", "10"],
                              capture_output=True).returncode == 1

    same = [row for pair in zip(plain, plain[1:]) for row in rows(*pair)]
    wrong = sum(row["verdict"] in ("faster", "slower") for row in same)
    moved = sum(abs(math.log(float(row["ratio"]))) > math.log(1.1) for row in same)
    print(f"Identical runs: {wrong} of {len(same)} rows ({wrong / len(same):.1%}) are called faster "
          f"or slower; {moved} moved by over 10%. The gate at 10% fires in "
          f"{sum(map(fires, plain, plain[1:]))} of {len(delayed)} pairs.")
    for how, runs in (("a delay of 30% in the driver", delayed),
                      ("samples stretched by 30%", [stretched(each) for each in plain[1:]])):
        caught = [row for pair in zip(plain, runs) for row in rows(*pair)
                  if row["benchmark"] == DELAYED]
        print(f"With {how}: {DELAYED} is called slower in "
              f"{sum(row['verdict'] == 'slower' for row in caught)} of {len(caught)}, at a median "
              f"ratio of {statistics.median(float(row['ratio']) for row in caught):.2f}. The gate "
              f"fires in {sum(map(fires, plain, runs))}.")


def gate(size, iterations):
    """Plain and delayed runs alternate. Each plain one is the baseline of the two that follow."""
    name = f"{options.out}/gate-{size}-{iterations}"
    fault = with_fault("clEnqueueWriteImage slow=30")
    save_run(f"{name}-plain-0.jsonl", size, "1")  # Kernels are built and tuned.
    plain, delayed = [save_run(f"{name}-plain-0.jsonl", size, iterations)], []
    for i in range(20):
        delayed.append(save_run(f"{name}-delayed-{i}.jsonl", size, iterations, fault))
        plain.append(save_run(f"{name}-plain-{i + 1}.jsonl", size, iterations))
    print(f"{size}², {iterations} iterations.")
    judge(plain, delayed)


def in_window(home, keys, size, iterations, steps, environment=None):
    """What window-probe prints for each step. The window keeps its runs under `home`."""
    own = {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home} | (environment or {})
    if not os.environ.get("DISPLAY"):
        own["QT_QPA_PLATFORM"] = "offscreen"
    probe = Path(options.clferry).with_name("window-probe")
    lines = subprocess.run([probe, options.device, ",".join(keys), size, iterations, *steps],
                           check=True, text=True, stdout=subprocess.PIPE, env=os.environ | own)
    return [json.loads(line) for line in lines.stdout.splitlines()]


def million_samples():
    with tempfile.TemporaryDirectory() as home:
        saved = f"{home}/million.jsonl"
        exports = [f"Save Runs={saved}", f"Export Chart as PNG={home}/chart.png",
                   f"Export Report={home}/report.html", f"Export Every Sample={home}/samples.csv"]
        # The route and its reference take half each, with both clocks and four phases.
        request = (home, ["upload/buffer-write"], "16", str(options.samples // 2))
        steps = in_window(*request, ["toured-run", "tour", "tour", *exports])
        steps += in_window(*request, [f"open={saved}", "tour"])
        samples = sum(int(row["samples"])
                      for row in rows_of(clferry("export", saved, "--csv", "-")).values())
        print(f"{samples:,} samples, in a file of {os.path.getsize(saved) / 1e6:.0f} MB.\n")
    print("| Step | Takes, s | Longest stall, ms | Peak memory, MB |\n|---|---|---|---|")
    for step in steps:
        print(f"| {step['step']} | {step['ms'] / 1000:.2f} | {step['stall_ms']} | "
              f"{step['peak_mb']:.0f} |")


def hung_stop():
    with tempfile.TemporaryDirectory() as home:
        steps = in_window(home, ["tutorial/write-image"], "512", "100000", ["stopped-run"] * 3,
                          with_fault("clEnqueueWriteImage from=20 hang"))
    print(f"Stop on a hung driver returns within {max(step['ms'] for step in steps)} ms, in 3 runs.")


def many_runs():
    with tempfile.TemporaryDirectory() as home:
        steps = in_window(home, ["copy/memcpy"], "512", "5", ["run"] * 200)
    print("Memory after run " + ", ".join(f"{count}: {steps[count - 1]['mb']:.1f} MB"
                                          for count in (1, 10, 50, 100, 150, 200)) + ".")


def window_against_terminal():
    """--pairs of runs, with each first in turn."""
    keys, size, iterations = [*ROUTES, "tutorial/buffer-to-image"], "2000", "40"

    def terminal():
        return rows_of(clferry("run", *keys, "--device", options.device, "--size", size,
                               "--iterations", iterations, "--csv", "-"))

    def window():
        with tempfile.TemporaryDirectory() as home:
            in_window(home, keys, size, iterations, ["run"])
            return rows_of(clferry("export", *Path(home).glob("clferry/runs/*"), "--csv", "-"))

    runs = {terminal: [], window: []}
    clferry("run", *keys, "--device", options.device, "--iterations", "1")
    while len(runs[window]) < options.pairs:
        for way in (terminal, window)[::-1 if len(runs[window]) % 2 else 1]:
            runs[way].append(way())
    print(f"{len(runs[window])} pairs. The noise is twice the standard error of the ratio.\n")
    print("| Case | Terminal, ms | Window, ms | Difference | Noise |\n|---|---|---|---|---|")
    for case in runs[terminal][0]:
        logs = [[math.log(float(run[case]["median_ms"])) for run in each] for each in runs.values()]
        alone, watched = (math.exp(statistics.mean(each)) for each in logs)
        noise = 2 * math.sqrt(sum(statistics.variance(each) / len(each) for each in logs))
        print(f"| `{case}` | {alone:.3g} | {watched:.3g} | {watched / alone - 1:+.1%} | "
              f"±{noise:.1%} |")


parts = {
    "gate": lambda: gate("1000", "100"),
    "gate-2000": lambda: [gate("2000", iterations) for iterations in ("100", "40")],
    "million-samples": million_samples,
    "hung-stop": hung_stop,
    "many-runs": many_runs,
    "window-against-terminal": window_against_terminal,
}
