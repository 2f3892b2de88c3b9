"""What the tests of `clferry kernel` share."""

import array
import csv
import io

from tracing import Case

WIDTH, HEIGHT = 64, 48
HEAD = """kernel void work(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1), at = y * width + x;
"""


class KernelCase(Case):
    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def body(self, text):
        """A kernel with the usual arguments, whose own text starts at line 3."""
        return self.write("work.cl", HEAD + text + "\n}\n")

    def numbers(self, name, code="f"):
        return list(array.array(code, (self.folder / name).read_bytes()))

    def rows(self, *words, status=0, size=f"{WIDTH}x{HEIGHT}"):
        """Of the configurations, by their labels. What was printed is in `self.said`."""
        done = self.clferry("kernel", *words, *(["--size", size] if size else []), "--iterations", "2",
                            "--csv", "rows.csv", status=status)
        self.said = " ".join((done.stdout + done.stderr).split())
        rows = csv.DictReader(io.StringIO((self.folder / "rows.csv").read_text(encoding="utf-8")))
        return {row["label"]: row for row in rows if row["role"] == "case"}

    def advice(self, *words):
        """What `clferry advise` prints. It is given more time for as long as it says that its time ran out."""
        for seconds in 3, 12, 48, 150:
            done = self.clferry("advise", "--frames", "same", "--time-limit", seconds, *words, status=None)
            if "time ran out" not in done.stdout + done.said:
                break
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def refusal(self, *words):
        return self.clferry("kernel", *words, status=2).said
