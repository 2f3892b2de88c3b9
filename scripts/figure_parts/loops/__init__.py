"""Holds the loop, the lines and the savings of the report against programs on six libraries, and their twins."""

import json
import os
import re
from pathlib import Path
from typing import Any

from .. import options
from .catalog import COMMON, CPU_PATH, PROGRAMS, Mend, Program, Runner, output_of, text_at, why_absent

Json = dict[str, Any]


def traced(runner: Runner, program: Program, source: str) -> Json:
    file = runner.folder / f"{source}.json"
    output_of([str(options.clferry), "trace", "--json", str(file), "-o", str(file.with_suffix(".cltrace")), "--",
               *runner.command(source, program.frames, program.side)], runner.variables)
    answer: Json = json.loads(file.read_text())
    return answer


def advice_in(answer: Json) -> dict[str, Json]:
    """By rule."""
    paths = {CPU_PATH: step for step in answer["next_steps"] if "own CPU path" in step["text"]}
    return {finding["rule"]: finding for finding in answer["findings"]} | paths


def marked(text: str, holds: bool) -> str:
    return text if holds else f"**{text} (missed)**"


def loop_row(program: Program, answer: Json, plain_ms: float) -> str:
    loop = answer["loop"]
    if loop is None:
        return f"| {program.source} | {marked('no loop', False)} | | | |"
    named = sum(line["wall_ms"] for line in loop["lines"] if line["line"] or program.library == "ffmpeg")
    share = named / (loop["end_ms"] - loop["start_ms"])
    count = marked(f"{loop['iterations']} of {program.frames}", loop["iterations"] == program.frames)
    return (f"| {program.source} | {count} | {marked(f'{share:.1%}', share >= 0.95)} | {loop['iteration_ms']:.3g} | "
            f"{plain_ms:.3g} |")


def stated_cell(finding: Json, real: float | None) -> str:
    stated = finding.get("iteration_saving_ms")
    if stated is None:
        return "not stated"
    if finding["upper_bound"]:
        return marked(f"at most {stated:.3g}", real is None or real <= stated)
    return marked(f"{stated:.3g}", real is None or abs(stated - real) <= 0.3 * real)


class Study:
    """One program and its twins."""

    def __init__(self, runner: Runner, program: Program) -> None:
        self.runner, self.program = runner, program
        self.plain_ms = self.ms_of(program.source)
        self.answer = traced(runner, program, program.source)

    def ms_of(self, source: str) -> float:
        """The first run also fills the driver's cache."""
        return min(self.runner.ms_of_frame(source, self.program.frames, self.program.side) for _ in range(2))

    def row(self, rule: str, finding: Json) -> str:
        mend = next((each for each in self.program.mends + COMMON if each.rule == rule), Mend(rule, "(?!)"))
        text = text_at(finding["file"], finding["line"])
        right = finding.get("inside_library") or re.search(mend.line, text)
        place = marked(f"`{text}`" if text else finding.get("site", "none"), bool(right))
        real, twin = None, ""
        if mend.twin:
            real = self.plain_ms - self.ms_of(mend.twin)
            same = self.runner.difference(self.program.source, mend.twin) <= mend.tolerance
            gone = rule not in advice_in(traced(self.runner, self.program, mend.twin))
            twin = f"{marked('same result', same)}, {marked('finding gone', gone)}"
        return (f"| {self.program.source} | `{rule}` | {place} | {stated_cell(finding, real)} | "
                f"{'' if real is None else f'{real:.3g}'} | {twin} |")

    def rows(self) -> list[str]:
        found = advice_in(self.answer)
        small = {each["rule"] for each in self.answer["small_patterns"]}
        return [self.row(rule, finding) for rule, finding in found.items()] + [
            f"| {self.program.source} | `{mend.rule}` | {'too small' if mend.rule in small else 'not found'} | | | |"
            for mend in self.program.mends if mend.twin and mend.rule not in found]


def loops() -> None:
    """Any --device but cpu means the first GPU. PYTHON names another Python, and PROGRAMS picks some by name."""
    folder = Path(options.out, "loops")
    folder.mkdir(exist_ok=True)
    runner = Runner("cpu" if options.device == "cpu" else "gpu", folder)
    picked = os.environ.get("PROGRAMS", "").split()
    findings = []
    print("| Program | Iterations | On the user's lines | Iteration, ms | Untraced, ms |\n|---|---|---|---|---|")
    for program in PROGRAMS:
        if picked and Path(program.source).stem not in picked:
            continue
        if absent := why_absent(program.library):
            print(f"| {program.source} | {absent} | | | |")
            continue
        try:
            study = Study(runner, program)
            print(loop_row(program, study.answer, study.plain_ms), flush=True)
            findings += study.rows()
        except RuntimeError as error:
            print(f"| {program.source} | {marked(str(error).splitlines()[-1], False)} | | | |")
    print("\nSavings are in ms for each iteration.\n")
    print("| Program | Rule | Line | Stated | Real | The twin |\n|---|---|---|---|---|---|")
    print("\n".join(findings))


parts = {"loops": loops}
