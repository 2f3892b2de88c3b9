"""What tracing costs, whether its savings come true, and what boost gains."""

import json
import os
import re
import statistics
import subprocess
from pathlib import Path

from . import options

# Each rule's program: its frames on a CPU device and on a GPU, or None where the rule is not for that.
FRAMES = {"pageable-transfer": (None, 600), "copy-on-shared-memory": (300, None),
          "allocation-in-loop": (150, None), "small-transfers": (40, 60), "build-in-loop": (40, 400),
          "repeated-upload": (400, 1000), "bounce": (200, 600), "no-overlap": (None, 2000),
          "poor-work-group": (60, 100)}


def beside_clferry(name):
    return str(Path(options.clferry).with_name(name))


def program(*words):
    return [beside_clferry("traced-program"), *map(str, words)]


def traced(words, *own):
    return [options.clferry, "trace", *own, "--", *words]


def took(words, **variables):
    """In ms, by the program's own clock, which leaves out the driver's start."""
    with subprocess.Popen(words, text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          env={**os.environ, **variables}) as running:
        time = next(float(line.split()[1]) for line in running.stderr if line.startswith("took "))
        if "-o" not in words:
            running.terminate()  # The routes that clferry would now measure are of no use here.
        running.stderr.read()
    return time


def in_turns(turns, first, second, **variables):
    took(first, **variables)  # It fills the driver's cache.
    return [(took(first, **variables), took(second, **variables)) for _ in range(turns)]


def spread(values):
    low, middle, high = statistics.quantiles(values, n=4)
    return f"{middle:.3g} (quartiles {low:.3g} to {high:.3g})"


def overhead():
    tiny = program("launches", 100_000)
    pairs = in_turns(9, tiny, traced(tiny), POCL_DEVICES="basic")
    print(f"A tiny launch, in µs: {spread([plain / 100 for plain, _ in pairs])} untraced. Tracing "
          f"adds {spread([(under - plain) / 100 for plain, under in pairs])}; the target is {1.8 if options.device == 'cpu' else 2}.")
    for memory, frames in (("ordinary", program("pageable-transfer", 300)),
                           ("pinned", program("pageable-transfer", 300 if options.device == "cpu" else 1000, "mended"))):
        pairs = in_turns(options.pairs, frames, traced(frames))
        print(f"To a pipeline of frames in {memory} memory it adds, in %: "
              f"{spread([100 * (under / plain - 1) for plain, under in pairs])}; the target is 2.", flush=True)


def savings():
    """The programs take the first GPU if there is one, so --device must say which it is. RULES picks some."""
    def finding(rule, *words):
        own = ["--contents"] if rule in ("repeated-upload", "bounce") else []
        answer = subprocess.run(traced(program(rule, *words), "--json", "-", *own), check=True, text=True, capture_output=True)
        return next((each for each in json.loads(answer.stdout)["findings"] if each["rule"] == rule), None)

    print("| Rule | Stated, ms | Real, ms | Stated over real | Fires on the twin |")
    print("|---|---|---|---|---|")
    for rule in os.environ.get("RULES", "").split() or FRAMES:
        if (frames := FRAMES[rule][options.device != "cpu"]) is None:
            continue
        took(program(rule, frames))  # It fills the driver's cache.
        turns = [(took(program(rule, frames)) - took(program(rule, frames, "mended")), finding(rule, frames)) for _ in range(3)]
        real = statistics.median(difference for difference, _ in turns)
        found = [each for _, each in turns]
        stated, ratio = "none" if all(found) else "does not always fire", ""
        if all(found) and found[0]["saving_ms"] is not None:
            saving = statistics.median(each["saving_ms"] for each in found)
            stated, ratio = f"{'at most ' if found[0]['upper_bound'] else ''}{saving:.0f}", f"{saving / real:.2f}"
        print(f"| `{rule}` | {stated} | {real:.0f} | {ratio} | {'yes' if finding(rule, frames, 'mended') else 'no'} |", flush=True)


def million_calls():
    """Needs a display."""
    file = f"{options.out}/million.cltrace"
    took(traced(program("launches", options.samples), "-o", file), POCL_DEVICES="basic")
    steps = subprocess.run([beside_clferry("window-probe"), "cpu", "copy/memcpy", "1", "1", f"open={file}", "zoom"],
                           check=True, text=True, stdout=subprocess.PIPE).stdout
    opened, zoomed = map(json.loads, steps.splitlines())
    print(f"{options.samples:,} launches open in {opened['ms'] / 1000:.2f} s; the target is 3. The window's "
          f"peak is {zoomed['peak_mb']:.0f} MB; the target is 500. Its longest stall is {opened['stall_ms']} ms "
          f"while opening and {zoomed['stall_ms']} ms while zooming; the target is 100.")


def boost():
    """Needs clpeak in PATH. CLPEAK adds options, such as its platform."""
    def rates(*start):
        words = [*start, "clpeak", "--transfer-bandwidth", *os.environ.get("CLPEAK", "").split()]
        printed = subprocess.run(words, check=True, text=True, stdout=subprocess.PIPE).stdout
        return [float(re.search(rf"enqueue{way}Buffer +: (\S+)", printed)[1]) for way in ("Write", "Read")]

    boosted = [options.clferry, "boost", "--"]
    for way, target, plain, staged in zip(("writes", "reads"), (4, 2), rates(), rates(*boosted)):
        print(f"clpeak {way} at {plain} GB/s, and boosted at {staged}: {staged / plain:.2f} times; the target is {target}.")
    checked = subprocess.run([*boosted, *program("every-byte", 6001)], check=True, text=True, capture_output=True)
    print(f"{checked.stdout.splitlines()[-1].capitalize()}, and {checked.stderr.splitlines()[-1]}.")


parts = {"trace-overhead": overhead, "trace-savings": savings, "million-calls": million_calls, "boost": boost}
