"""No wrong kernel is called correct, whatever its values and whatever the frame's sides."""

import array
import unittest

from kernels import HEAD, HEIGHT, WIDTH, KernelCase
from tracing import sample

DRIVER = "--local", "driver"


class Outliers(KernelCase):
    def statuses(self, *words, status=1):
        return [row["status"] for row in self.rows(*words, *DRIVER, status=status).values()]

    def test_an_outlier_loosens_the_check_of_no_other_pixel(self):
        self.body("const float odd[] = {1e30f, -1e12f, INFINITY, NAN}, value = gain * log(2 + in[at]);\n"
                  "out[at] = at % every == 0 ? odd[which] : SKIP == 1 ? 0 : SKIP == 2 ? value * 1.001f : value;")
        for which, every, gain in sample((1, 10, 1e-9), (0, 9999, 100), (2, 10, 1), (3, 13, 1e6)):
            given = [word for pair in (f"which={which}", f"every={every}", f"gain={gain}") for word in ("--arg", pair)]
            source = (self.folder / "work.cl").read_text().replace("int height", "int which, int every, float gain")
            self.assertEqual(self.statuses(self.write("k.cl", source), *given, "--define", "SKIP=0,1,2"),
                             ["ok", "wrong-data", "wrong-data"])

    def test_a_baseline_that_another_contradicts_is_not_called_correct(self):
        self.body("out[at] = SKIP ? 0 : in[at] + 1;")
        self.assertEqual(self.statuses("work.cl", "--define", "SKIP=1,0"), ["ok", "wrong-data"])
        self.assertIn("the fastest of those that agree with the baseline", self.said)
        self.assertNotIn("fastest correct", self.said)

    def test_terms_that_cancel_may_round_differently_and_no_more(self):
        """On a flat frame the result is all rounding, which WAY 0 and 1 do differently."""
        values = [0.3] * (WIDTH * HEIGHT)
        values[500] = 1e25
        self.write("in.raw", array.array("f", values).tobytes())
        self.body("const float v = in[at], a = in[max(at - 1, 0)], b = in[at ^ 2];\n"
                  "out[at] = 255 * (WAY == 0 ? a - v + 2 * (b - v) : fma(-3, v, a + 2 * b) + (WAY == 2) * 0.001f);")
        words = "work.cl", "--input", "in.raw", "--pixel", "f32", "--define"
        rows = self.rows(*words, "WAY=0,1,2", *DRIVER, "--result", "out.raw", status=1)
        self.assertEqual([row["status"] for row in rows.values()], ["ok", "ok", "wrong-data"])
        self.assertGreater(float(rows["Driver's choice, WAY=1"]["max_error"]), 0)
        self.assertEqual(self.statuses(*words, "WAY=2,1", "--expect", "out.raw"), ["wrong-data", "ok"])


class Sides(KernelCase):
    def test_a_transpose_with_the_width_for_the_height_gets_one_message_with_its_line(self):
        self.clferry("kernel", "--starter", "transpose")
        self.write("transpose.cl", (self.folder / "transpose.cl").read_text().replace("x * height", "x * width"))
        description = (self.folder / "transpose.toml").read_text()
        self.write("transpose.toml", description.replace("rivals", "# rivals"))
        for size in sample("256", "1024x768"):
            [row] = self.rows("transpose.toml", size=size, status=1).values()
            self.assertEqual((row["status"], row["rank"]), ("wrong-data", ""))
            self.assertEqual(self.said.count("past the end of 'out'"), 1)
            self.assertRegex(self.said, r"transpose\.cl:13:\d+: a write out of bounds")
            self.assertIn("--fixed-size", self.said)
        self.rows("transpose.toml", "--fixed-size", size="256")
        self.rows(self.write("square.toml", "size = 256\n" + description.replace("rivals", "# rivals")), size=None)
        self.assertIn("checked at no other", self.said)

    def test_other_slips_that_a_square_hides(self):
        for line, sign in sample(
                ("out[at] = in[y * width + min(x + 1, height - 1)];", "changes from launch to launch"),
                ("if (x < height) out[at] = in[at];", "never wrote"),
                ("out[y * get_global_size(1) + x] = in[at];", "never wrote")):
            [row] = self.rows(self.body(line), *DRIVER, size="128", status=1).values()
            self.assertRegex(row["reason"], f"on a frame of .*{sign}.*does not show at 128×128")

    def test_a_slip_that_stays_in_bounds_is_found_by_comparing(self):
        self.write("work.cl", HEAD + "out[at] = in[y * width + min(x, min(SIDE, width) - 1)]; }")
        rows = self.rows("work.cl", *DRIVER, "--define", "SIDE=width,height", size="128", status=1)
        self.assertEqual([row["status"] for row in rows.values()], ["ok", "wrong-data"])

    def test_a_volume_has_three_unequal_sides(self):
        self.write("work.cl", HEAD + "const int i = get_global_id(2) * width * width + at; out[i] = in[i]; }")
        self.rows("work.cl", *DRIVER, size="16x16x16", status=1)
        self.assertIn("on a frame of", self.said)

    def test_right_kernels_pass_with_any_group_and_with_a_size_given_as_a_number(self):
        self.body("if (x % 4 == 0) vstore4(vload4(0, in + at), 0, out + at);")
        self.rows("work.cl", "--local", "25x5,100x1", size="100")
        self.assertIn("small frame with unequal sides", self.said)
        self.rows("work.cl", *DRIVER, "--arg", "width=100", size="100")
        self.assertIn("checked at no other", self.said)

    def test_a_crash_is_told_once_with_its_line(self):
        self.rows(self.body("out[(long)at << 30] = in[at];"), "--local", "8x1,16x1", status=1)
        self.assertEqual(self.said.count("crashed"), 1)
        self.assertRegex(self.said, r"work\.cl:3:\d+: a write out of bounds")


if __name__ == "__main__":
    unittest.main()
