"""Generated programs observe the same plain, traced and boosted."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from figure_parts.invisible import forcing_all  # noqa: E402

CLFERRY = os.environ["CLFERRY_PROGRAM"]
GENERATED = Path(CLFERRY).with_name("generated-programs")
COUNT = 60 if "CLFERRY_TEST_FULL" in os.environ else 20


def run(start, first, variables):
    return subprocess.run([*start, GENERATED, str(first), str(COUNT), "--patience", "40"],
                          env={**os.environ, **variables}, capture_output=True, text=True, check=False)


class Invisible(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="clferry-generated-")
        cls.addClassCleanup(folder.cleanup)
        cls.ways = (["trace"], ["trace", "--contents"], ["boost", *forcing_all(Path(CLFERRY), Path(folder.name))])

    def agree(self, first, **variables):
        plain = run([], first, variables)
        self.assertEqual(plain.returncode, 0, plain.stdout + plain.stderr)
        digests = re.findall(r"^seed \d+: ([0-9a-f]+)$", plain.stdout, re.MULTILINE)
        self.assertEqual(len(set(digests)), COUNT, "each seed makes another program")
        with ThreadPoolExecutor() as pool:
            runs = pool.map(lambda way: run([CLFERRY, *way, "--"], first, variables), self.ways)
        for way, under in zip(self.ways, runs):
            with self.subTest(way=way):
                self.assertEqual(re.findall(r"^seed .*", under.stdout, re.MULTILINE), plain.stdout.splitlines())
                self.assertEqual(under.returncode, 0, under.stderr)
                if "boost" in way:
                    self.assertRegex(under.stderr, r"staged [1-9].*reused [1-9].*tuned [1-9]")

    def test_with_all_of_the_drivers_threads(self):
        self.agree(0)

    def test_when_a_callback_holds_the_drivers_only_thread(self):
        self.agree(COUNT, POCL_MAX_PTHREAD_COUNT="1")


if __name__ == "__main__":
    unittest.main()
