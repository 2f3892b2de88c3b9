"""How long the lessons and gathering a class take, and the recordings that come with them."""

import base64
import hashlib
import json
import re
import shutil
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


def class_of(page: str, students: int) -> Path:
    """A folder of copies of one hand-in, each under another student's name."""
    folder = Path(options.out, "class")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    word = re.findall(r"clferry-hand-in:[^\"]+", page)[-1]
    data = json.loads(base64.b64decode(word.split(":")[-1]))
    for number in range(1, students + 1):
        text = json.dumps(data | {"student": f"Student {number}"}).encode()
        own = f"clferry-hand-in:1:{hashlib.sha256(text).hexdigest()[:16]}:{base64.b64encode(text).decode()}"
        (folder / f"Student {number}.html").write_text(page.replace(word, own), encoding="utf-8")
    return folder


def gather_class() -> None:
    """Five times each: 300 hand-ins of the lesson with the longest page."""
    page = Path(options.out, "hand-in.html")
    verdicts("six-ways", "--iterations", "10", "--predict", "ynynyn", "--answer", "Because. " * 50, "--html", page)
    folder = class_of(page.read_text(encoding="utf-8"), 300)
    print(f"Each has {page.stat().st_size // 1000} kB.\n\n| Output | Seconds |\n|---|---|")
    for form in ("csv", "html"):
        seconds = []
        for _ in range(5):
            began = time.monotonic()
            said = clferry("lesson", "--gather", folder, f"--{form}", f"{options.out}/class.{form}")
            seconds.append(time.monotonic() - began)
            if "300 hand-ins" not in said:
                raise SystemExit(said)
        print(f"| `--{form}` | {min(seconds):.2f} to {max(seconds):.2f} |", flush=True)


parts = {"gather": gather_class, "lesson-times": lesson_times, "record-lessons": record_lessons}
