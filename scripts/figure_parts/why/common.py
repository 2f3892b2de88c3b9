"""What the figures of `kernel --explain` share."""

import json
import subprocess
from pathlib import Path
from typing import Any

from .. import options

Answer = dict[str, Any]


def folder() -> Path:
    return Path(options.out).resolve()


def run(*words: str) -> str:
    return subprocess.run([Path(options.clferry).resolve(), *words], cwd=folder(), check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def kernel(name: str, *words: str) -> Answer:
    """The answer is also kept in the output folder, under that name."""
    run("kernel", *words, "--device", options.device, "--json", f"{name}.json")
    answer: Answer = json.loads((folder() / f"{name}.json").read_text(encoding="utf-8"))
    return answer


def with_interval(entry: Answer, key: str) -> str:
    interval = "" if entry["ci_low"] is None else f" ({entry['ci_low']:.2f} to {entry['ci_high']:.2f})"
    return f"{entry[key]:.2f}{interval}"
