"""How long the lessons take, and the recordings that come with them."""

import json
import time
from collections import Counter
from pathlib import Path

from . import chosen_device, clferry, options


def lesson_names():
    return [lesson["name"] for lesson in json.loads(clferry("lesson", "--json"))]


def verdicts(name, *words):
    sheet = json.loads(clferry("lesson", name, "--device", options.device, "--json", *words))
    return ["borderline" if claim["borderline"] else claim["verdict"]
            for claim in sheet["runs"][0]["claims"]]


def lesson_times():
    """Five runs of each lesson: how long they take, and which claims stay undecided."""
    print("| Lesson | Seconds | Testable claims | Inconclusive | Borderline |\n|---|---|---|---|---|")
    for name in lesson_names():
        seconds, found = [], []
        for _ in range(5):
            began = time.monotonic()
            found += enumerate(verdicts(name), 1)
            seconds.append(time.monotonic() - began)
        testable = sum(verdict != "not testable here" for _, verdict in found)
        undecided = [", ".join(f"claim {claim}: {count}" for claim, count in sorted(Counter(
            claim for claim, verdict in found if verdict == kind).items())) or "none"
                     for kind in ("inconclusive", "borderline")]
        print(f"| `{name}` | {min(seconds):.0f} to {max(seconds):.0f} | {testable} | "
              f"{' | '.join(undecided)} |", flush=True)


def shrink(file):
    """Drops what no lesson shows: pictures, the tuner's progress, and all but a case's last timeline."""
    kept, timed = [], set()
    for event in map(json.loads, reversed(file.read_text().splitlines())):
        if event.get("timeline"):
            if event["caseIndex"] in timed:
                event["timeline"] = []
            timed.add(event["caseIndex"])
        if event["event"] not in ("picture", "variant-tried"):
            kept.append(json.dumps(event, ensure_ascii=False, separators=(",", ":")) + "\n")
    file.write_text("".join(reversed(kept)))


def record_lessons():
    """Writes the files of resources/recordings. A fixed count and a time limit keep them small."""
    for name in lesson_names():
        file = Path(options.out, f"{name}-{chosen_device()['type']}.jsonl")
        found = verdicts(name, "-o", file, "--time-limit", "40",
                         "--iterations", "400" if name == "six-ways" else "50")
        shrink(file)
        print(f"- {file.name}, {file.stat().st_size // 1000} kB: {', '.join(found)}", flush=True)


parts = {"lesson-times": lesson_times, "record-lessons": record_lessons}
