"""Whether advice picks the best route in time, and whether its program takes the advised time."""

import json
import os
import re
import shlex
import subprocess
import time

from . import measure, options


def advise(*words):
    began = time.monotonic()
    # A route that fails is named on standard error, and the advice still stands.
    done = subprocess.run([options.clferry, "advise", "--device", options.device, "--json", *words],
                          text=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout), time.monotonic() - began


def choice():
    """ADVICE adds options of both commands, and ADVICE_ONLY those of advise alone."""
    frame = ["--size", "1920x1080", "--object", "new,reused", "--frames", "same",
             *shlex.split(os.environ.get("ADVICE", ""))]
    runs = [advise(*frame, *shlex.split(os.environ.get("ADVICE_ONLY", ""))) for _ in range(10)]
    routes = runs[0][0]["routes"]
    rows = measure("advice-long", *{route["benchmark"] for route in routes}, *frame,
                   "--iterations", "1000")
    long = {route["case_id"]: float(rows[route["case_id"]]["median_ms"]) for route in routes}
    best = min(long, key=long.get)
    print(f"The best of {len(long)} routes in the long run: `{best}`, {long[best]:.3g} ms.\n")
    print("| Advised | Its median, ms | In the long run, over the best | Took, s |")
    print("|---|---|---|---|")
    ratios = [long[answer["advised"]] / long[best] for answer, _ in runs]
    for (answer, took), ratio in zip(runs, ratios):
        print(f"| `{answer['advised']}` | {answer['routes'][0]['median_ms']:.3g} | {ratio:.2f} | "
              f"{took:.1f} |")
    print(f"\nWithin 10% of the best: {sum(ratio <= 1.1 for ratio in ratios)} of 10; the target is "
          f"9. The slowest answer took {max(took for _, took in runs):.1f} s; the target is 20.")


def program():
    """CXX and CXXFLAGS are honoured, and OPENCL_LIBS replaces -lOpenCL."""
    questions = {"up": "--object new,reused",
                 "down": "--direction down --object reused",
                 "round trip, sampled": "--direction round-trip --access sampled --object reused",
                 "up, given memory": "--allocation given --pitch 8192 --object new"}
    seconds = "9" if options.device == "cpu" else "7"
    source, binary = f"{options.out}/route.cpp", f"{options.out}/route"
    print("| Question | Advised | Advice, ms | 95% interval | Program, ms | Ratio |")
    print("|---|---|---|---|---|---|")
    for name, words in questions.items():
        best = advise("--size", "1920x1080", "--frames", "same", *words.split(), "--time-limit", seconds,
                      "--code", source)[0]["routes"][0]
        subprocess.run([*shlex.split(os.environ.get("CXX", "c++")), "-std=c++17", "-O3", "-pthread",
                        *shlex.split(os.environ.get("CXXFLAGS", "")), source, "-o", binary,
                        *shlex.split(os.environ.get("OPENCL_LIBS", "-lOpenCL"))], check=True)
        printed = subprocess.run([binary], check=True, text=True, stdout=subprocess.PIPE).stdout
        own = float(re.match(r"Median (\S+) ms", printed)[1])
        print(f"| {name} | `{best['case_id']}` | {best['median_ms']:.3g} | {best['ci_low_ms']:.3g} to "
              f"{best['ci_high_ms']:.3g} | {own:.3g} | {own / best['median_ms']:.2f} |", flush=True)


parts = {"advice-choice": choice, "advice-program": program}
