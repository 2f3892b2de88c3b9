"""A user's kernel over a volume, and over the signed and packed pixel types."""

import json
import unittest

from kernels import KernelCase

SIZE = "12x6x5"
BUFFERS = """kernel void work(global const short* in, global short* out, int width, int height, int depth) {
  const int z = get_global_id(2), at = (z * height + get_global_id(1)) * width + get_global_id(0);
  %s
}"""
IMAGE = """kernel void work(read_only image3d_t in, global int* out, int width, int height) {
  const int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  out[(at.z * height + at.y) * width + at.x] = -read_imagei(in, at).x;
}"""


class Volumes(KernelCase):
    def run_on_values(self, source, code):
        """The result for a volume whose values count up from -100."""
        self.write("in.raw", b"".join(value.to_bytes(2, "little", signed=True) for value in range(-100, 260)))
        rows = self.rows(self.write("work.cl", source), "--input", "in.raw", "--pixel", "i16", "--local", "4x3x1", "--result", "out.raw", size=SIZE)
        self.assertEqual({(row["status"], row["depth"]) for row in rows.values()}, {("ok", "5")})
        return self.numbers("out.raw", code)

    def test_in_a_buffer_and_in_a_3d_image(self):
        self.assertEqual(self.run_on_values(BUFFERS % "out[at] = in[at] + depth;", "h"), list(range(-95, 265)))
        self.assertEqual(self.run_on_values(IMAGE, "i"), list(range(100, -260, -1)))
        self.assertIn("give a volume", self.refusal("work.cl", "--size", "8"))

    def test_a_slice_that_is_never_written_is_named(self):
        self.rows(self.write("work.cl", BUFFERS % "if (z < depth - 1) out[at] = in[at];"), "--local", "driver", size=SIZE, status=1)
        self.assertIn("72 of its 360 pixels, all on the border, the first at (0, 0, 4)", self.said)

    def test_a_kernel_for_frames_is_told_what_it_lacks(self):
        self.assertIn("get_global_id(2)", self.refusal(self.body("out[at] = in[at];"), "--size", SIZE))

    def test_packed_colour_is_three_bytes_a_pixel(self):
        self.write("work.cl", """kernel void work(global const uchar* in, global uchar* out, int n) {
          vstore3(vload3(get_global_id(0), in).zyx, get_global_id(0), out); }""")
        row = self.rows("work.cl", "--pixel", "rgb8", "--local", "driver", size=SIZE)["Driver's choice"]
        self.assertEqual((row["status"], row["bytes"]), ("ok", str(2 * 3 * 360)))

    def test_advice_ranks_slabs_and_its_code_carries_the_volume(self):
        words = "--size", SIZE, "--json", "--code", "route.py"
        answer = json.loads(self.advice(*words, "--pixel", "i16", "--direction", "round-trip", "--slab", "2"))
        self.assertEqual({route["benchmark"] for route in answer["routes"] if route["slab"] == 2},
                         {"round-trip/buffer-write", "round-trip/buffer-pinned", "stream/overlapped", "stream/overlapped-write"})
        self.write("work.cl", BUFFERS % "out[at] = in[at] + z;")
        self.advice(*words, "--kernel", "work.cl", "--local", "driver")
        self.assertIn("Every pixel is right", self.run_words("/usr/bin/python3", "route.py", "2").stdout)


if __name__ == "__main__":
    unittest.main()
