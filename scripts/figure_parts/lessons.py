"""How long the lessons take, and the recordings that come with them."""

import json
import time
from pathlib import Path

from . import chosen_device, clferry, options


def lesson_names():
    return [lesson["name"] for lesson in json.loads(clferry("lesson", "--json"))]


def verdicts(name, *words):
    sheet = json.loads(clferry("lesson", name, "--device", options.device, "--json", *words))
    return ", ".join(claim["verdict"] for claim in sheet["runs"][0]["claims"])


def lesson_times():
    print("| Lesson | Seconds | Verdicts |\n|---|---|---|")
    for name in lesson_names():
        began = time.monotonic()
        found = verdicts(name)
        print(f"| `{name}` | {time.monotonic() - began:.0f} | {found} |", flush=True)


def record_lessons():
    """Writes the files of resources/recordings. A fixed count and no pictures keep them small."""
    for name in lesson_names():
        file = Path(options.out, f"{name}-{chosen_device()['type']}.jsonl")
        found = verdicts(name, "-o", file, "--iterations", "400" if name == "six-ways" else "50")
        lines = file.read_text().splitlines(keepends=True)
        file.write_text("".join(line for line in lines
                                if json.loads(line)["event"] not in ("picture", "variant-tried")))
        print(f"- {file.name}, {file.stat().st_size // 1000} kB: {found}", flush=True)


parts = {"lesson-times": lesson_times, "record-lessons": record_lessons}
