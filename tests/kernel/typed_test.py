"""Descriptions and lessons as people type them, and past their limits."""

import unittest

from kernels import KernelCase

START = 'source = "work.cl"\n'
LAUNCH = START + '[[launch]]\nkernel = "work"\n'
LESSON = """format = "1"
title = "T"
question = "Q"
kernel = "k.toml"
numbered = "True"
charts = "Comparison"
cases.mine = "kernel/work"
claim = { says = "S", tests = "mine is ok", margin = "10" }
"""
LOOSE = """format = "1"
source = "work.cl"
round-up = "TRUE"
tolerance = "1e-3"
local = ["Driver", "8X2"]
buffer.in = { holds = "FRAME", type = "Float" }
buffer.out = { holds = " Result ", type = "FLOAT", start = "Zeros", expect = "Frame" }
[launch]
kernel = "work"
range = ["width", "height"]
arguments = { in = "in", out = "out", width = "width", height = "height" }
"""


class Typed(KernelCase):
    def setUp(self):
        super().setUp()
        self.body("out[at] = in[at];")

    def refused_without_a_driver(self, *words):
        return self.clferry(*words, status=2, OCL_ICD_VENDORS=str(self.folder)).said

    def test_capitals_and_quotes_do_not_matter(self):
        self.assertEqual(list(self.rows(self.write("k.toml", LOOSE))), ["Driver's choice", "8×2"])
        self.assertIn("compared with the frame, within a relative tolerance of 0.001", self.said)
        self.write("lesson.toml", LESSON)
        self.clferry("lesson", "lesson.toml", "--size", "64x48", "--iterations", "2", "--predict", "y")
        self.assertNotIn("update", self.refusal(self.write("k.toml", 'format = "one"\n' + START)))

    def test_a_key_with_too_many_parts(self):
        for key in "a" + ".a" * 100_000, '"=,#"' + '."=,#"' * 100_000:
            for text in f"{key} = 1", f"[{key}]", f"[[{key}]]", f'a = {{ b = """."""", {key} = 1 }}':
                for command in "kernel", "lesson":
                    said = self.refused_without_a_driver(command, self.write("k.toml", "# ...\n" + text))
                    self.assertIn("line 2: a key is over the limit of 16 parts", said)
        dots = "." * 50
        self.rows(self.write("k.toml", f'# {dots}\n{START}options = """\n-DA={dots}"""'), "--local", "driver")

    def test_a_long_expression_and_a_long_list(self):
        terms = "+".join(["width"] * 100_000)
        for text in (LAUNCH + f'range = "{terms}"', LAUNCH + f'arguments.width = "{terms}"',
                     START + f'local = "{"1x" * 100_000}"', START + f'define.A = "{terms}"'):
            self.write("k.toml", text)
            self.assertIn("limit of 2,000 characters", self.refused_without_a_driver("kernel", "k.toml"))
        said = self.refused_without_a_driver("kernel", "work.cl", "--arg", "width=" + terms[:60_000])
        self.assertIn("limit of 2,000 characters", said)
        self.write("k.toml", START + f"define.A = {list(range(100_000))}")
        self.assertIn("over 1,500 values", self.refused_without_a_driver("kernel", "k.toml"))

    def test_headers_that_multiply(self):
        self.write("work.cl", '#include "0.h"\n' + (self.folder / "work.cl").read_text())
        for count, times, extra in (30, 2, ""), (300, 1, ""), (12, 2, "//" + "x" * 100_000):
            for i in range(count):
                self.write(f"{i}.h", f'#include "{i + 1}.h"\n' * times + extra)
            self.write(f"{count}.h", "")
            self.assertIn("over the limit of 5,000 inclusions", self.refused_without_a_driver("kernel", "work.cl"))
        for i in range(30):
            self.write(f"{i}.h", "#pragma once\n" + f'#include "{i + 1}.h"\n' * 2 + '/*\n#include "30.h"\n*/')
        self.write("30.h", "/* The last. */")
        self.rows("work.cl", "--local", "driver")

    def test_a_range_of_too_many_work_items(self):
        for sides in "68719476736", "[65536, 65536]", '[2048, 2048, "1024 * 1024"]', '"width * width * height"':
            self.write("k.toml", f"{LAUNCH}range = {sides}")
            self.assertIn("2^32 work-items", self.refused_without_a_driver("kernel", "k.toml"))
        self.write("k.toml", "define.N = 2000\n" + LAUNCH + 'range = "N * width * height"')
        self.assertIn("2^32 work-items", self.refusal("k.toml"))


if __name__ == "__main__":
    unittest.main()
