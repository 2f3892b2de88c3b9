"""What the tests of `trace` and `boost` share."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CLFERRY = os.environ["CLFERRY_PROGRAM"]
TRACED = Path(CLFERRY).with_name("traced-program")
FIXTURES = Path(__file__).parent.parent / "fixtures"
# Whether a test takes its whole matrix, as under ctest's label `full`, and not a sample of it.
FULL = "CLFERRY_TEST_FULL" in os.environ


def sample(*inputs):
    """Of inputs that are of one kind and each cost a build, the first stands for all."""
    return inputs if FULL else inputs[:1]


class Case(unittest.TestCase):
    """Each test works in a folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="clferry-traced-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def run_words(self, *words, status=0, typed="", **variables):
        done = subprocess.run([word if isinstance(word, bytes) else str(word) for word in words],
                              cwd=self.folder, env={**os.environ, **variables}, input=typed,
                              capture_output=True, encoding="utf-8", errors="surrogateescape",
                              timeout=200, check=False)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        done.said = " ".join(done.stderr.split())
        return done

    def clferry(self, *words, **how):
        return self.run_words(CLFERRY, *words, **how)

    def trace(self, *words, **how):
        """The answer as JSON, with the process under "done"."""
        (self.folder / "answer.json").unlink(missing_ok=True)
        done = self.clferry("trace", "--json", "answer.json", *words, **how)
        return {**json.loads((self.folder / "answer.json").read_text()), "done": done}


def totals(answer):
    return {call["name"]: (call["count"], call["bytes"]) for call in answer["calls"]}


def launches(answer):
    return {kernel["name"]: kernel["count"] for kernel in answer["kernels"]}


def rules(answer):
    return [finding["rule"] for finding in answer["findings"]]
