"""What the parts of scripts/figures share. Each module here names its own in `parts`."""

import argparse
import collections
import csv
import functools
import io
import json
import subprocess
from pathlib import Path

options = argparse.Namespace()


def clferry(*words):
    return subprocess.run([options.clferry, *words], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def rows_of(text):
    return {row["case_id"]: row for row in csv.DictReader(io.StringIO(text))}


def measure(name, *words):
    """Saves the run in the output folder, and gives its rows by case_id."""
    return rows_of(clferry("run", *words, "--device", options.device, "--csv", "-",
                           "-o", f"{options.out}/{name}.jsonl"))


@functools.cache
def chosen_device():
    """All that a run records of the device that --device picks."""
    measure("probe", "copy/memcpy", "--size", "1", "--iterations", "1")
    header = Path(options.out, "probe.jsonl").read_text().splitlines()[0]
    return json.loads(header)["plan"]["device"]


def draw(name, chart):
    clferry("export", f"{options.out}/{name}.jsonl", "--chart", chart,
            "--png", f"{options.out}/{chart}.png")


def number(row, column):
    return f"{float(row[column]):.3g}" if row[column] else ""


def table(rows):
    print("| Case | Status | Median, ms | 95% interval | GB/s | Event GB/s |")
    print("|---|---|---|---|---|---|")
    for name, row in rows.items():
        rates = [f"{float(row[c]):.1f}" if row[c] else "" for c in ("gb_per_s", "device_gb_per_s")]
        print(f"| `{name}` | {row['status']} | {number(row, 'median_ms')} | "
              f"{number(row, 'ci_low_ms')} to {number(row, 'ci_high_ms')} | {' | '.join(rates)} |")


def count_outcomes(rows):
    print("| Cases | Status | Reason |\n|---|---|---|")
    for (status, reason), count in collections.Counter((row["status"], row["reason"]) for row in rows).most_common():
        print(f"| {count} | {status} | {reason} |")
