"""Each remedy of resources/remedies stands in a mended program, which gives the same result as the slow one.
scripts/figures holds the savings against the real ones."""

import re
import sys
import tomllib
import unittest
from pathlib import Path

from tracing import FULL, Case

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))
from figure_parts.loops import catalog  # noqa: E402

FRAMES = 4
SIDE = 256
# What these find does not depend on how fast anything runs.
SURE = {"elementwise-chain", "kernel-per-launch", "baked-constant", "build-in-loop", "host-fallback", "set-up-in-loop"}


class Data(unittest.TestCase):
    def test_the_code_of_each_remedy_is_in_a_twin_for_its_rule(self):
        files = sorted((ROOT / "resources" / "remedies").glob("*.toml"))
        self.assertEqual({file.stem for file in files}, {program.library for program in catalog.PROGRAMS})
        for file in files:
            library = tomllib.loads(file.read_text())
            remedies = library.get("remedy", [])
            if "code" in library.get("cpu_path", {}):
                remedies.append({**library["cpu_path"], "rule": catalog.CPU_PATH})
            for remedy in remedies:
                twins = [(catalog.FOLDER / mend.twin).read_text() for program in catalog.PROGRAMS
                         for mend in program.mends
                         if mend.twin and (program.library, mend.rule) == (file.stem, remedy["rule"])]
                with self.subTest(library=file.stem, rule=remedy["rule"]):
                    self.assertTrue(any(all(line in twin for line in remedy["code"].splitlines()) for twin in twins))


class Twins(Case):
    def check(self, source, side=SIDE):
        [program] = [each for each in catalog.PROGRAMS if each.source == source]
        if absent := catalog.why_absent(program.library):
            self.skipTest(absent)
        runner = catalog.Runner("cpu", self.folder)
        answer = self.trace("--", *runner.command(source, FRAMES, side), **runner.variables)
        self.assertEqual(answer["loop"]["iterations"], FRAMES)
        advice = {each["rule"]: each for each in answer["findings"] + answer["small_patterns"]}
        advice |= {catalog.CPU_PATH: step for step in answer["next_steps"] if "own CPU path" in step["text"]}
        for mend in (each for each in program.mends if each.twin):
            with self.subTest(mend.rule):
                runner.ms_of_frame(mend.twin, FRAMES, side)
                self.assertLessEqual(runner.difference(source, mend.twin), mend.tolerance)
                if mend.rule in SURE | {catalog.CPU_PATH}:
                    found = advice[mend.rule]
                    self.assertTrue(re.search(mend.line, catalog.text_at(found["file"], found["line"])), found)
                    self.assertIn(found["code"].splitlines()[0], (catalog.FOLDER / mend.twin).read_text())


class Quick(Twins):
    def test_pyopencl_arrays(self):
        self.check("flat_field.py")

    def test_pyopencl_buffers(self):
        for source in ("diffusion.py", "decay.py", "exposure.py", "colours.py", "cameras.py"):
            with self.subTest(source):
                self.check(source, 32)

    def test_ffmpeg(self):
        self.check("turned.txt")


@unittest.skipUnless(FULL, "only in the full matrix")
class LargeLibraries(Twins):
    def test_opencv(self):
        for source in ("edges.py", "speckles.py"):
            with self.subTest(source):
                self.check(source)

    def test_silx(self):
        self.check("slices.py", 32)

    def test_pyfai(self):
        self.check("rings.py", 128)

    def test_clblast(self):
        self.check("rows.cpp", 64)


if __name__ == "__main__":
    unittest.main()
