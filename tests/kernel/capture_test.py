"""A launch of a real program replays with that program's own results. OpenCV and silx are tried where
they are installed."""

import unittest

from kernels import KernelCase
from real_programs_test import PYTHON, START, needs

EVERY_KIND = START + '''
import pyopencl as cl
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, """
typedef struct { int a; float b; } Pair;
kernel void blend(read_only image2d_t in, sampler_t s, global float* out, global float* same, global int* none,
                Pair pair, float4 gains, float odd) {
  const int x = get_global_id(0) - 4, y = get_global_id(1);
  out[y * 64 + x] = same[y * 64 + x] + read_imagef(in, s, (float2)(x / 40.0f, y / 40.0f)).x * gains.z
                    + pair.a * pair.b + isnan(odd) + (none == 0) + EXTRA;
}""").build("-DEXTRA=3")
if BINARY:
    program = cl.Program(context, context.devices, program.binaries).build()
flags = cl.mem_flags
small = numpy.ascontiguousarray(frame[:32, :64])
image = cl.image_from_array(context, small, 1)
out = cl.Buffer(context, flags.COPY_HOST_PTR, hostbuf=small)
sampler = cl.Sampler(context, True, cl.addressing_mode.REPEAT, cl.filter_mode.LINEAR)
for _ in range(2):
    program.blend(queue, (64, 32), (8, 4), image, sampler, out, out, None, numpy.array([(2, 0.25)], "i4,f4").tobytes(),
                numpy.float32([1, 2, 0.1, 4]).tobytes(), numpy.float32("nan"), global_offset=(4, 0))
cl.enqueue_copy(queue, small, out)
show(small)
'''
OPENCV = START + """
import cv2
show(cv2.bilateralFilter(cv2.UMat((frame[:128, :256] * 255).astype("u1")), 5, 30, 3).get())
"""
SILX = START + """
from silx.opencl.convolution import Convolution
small = numpy.ascontiguousarray(frame[:128, :256])
show(Convolution(small.shape, numpy.ones((5, 5), "f"), devicetype="cpu", extra_options={"dont_use_textures": True})(small))
"""


class Capture(KernelCase):
    def replay(self, kernel, script, *words, **variables):
        """The first run warms the program's caches."""
        plain = self.run_words(PYTHON, "-c", script, **variables).stdout
        captured = self.clferry("trace", "--capture", kernel, "--", PYTHON, "-c", script, **variables)
        self.assertEqual(captured.stdout, plain)
        self.assertIn(f"clferry kernel {kernel}.toml", captured.said)
        rows = self.rows(kernel + ".toml", *words, size=None)
        self.assertIn("held against the expected result", self.said)
        self.assertGreater(sum(row["status"] == "ok" for row in rows.values()), 1)
        return rows

    def test_every_kind_of_argument(self):
        self.write("blend.toml", "mine")
        self.replay("blend", "BINARY = False" + EVERY_KIND, "--local", "8x4")
        self.assertEqual((self.folder / "blend.toml~").read_text(), "mine")
        text = (self.folder / "blend.toml").read_text()
        self.assertIn('local = ["8x4", "auto"]', text)
        self.write("blend.toml", text.replace("-DEXTRA=3", "-DEXTRA=4"))
        self.rows("blend.toml", "--local", "driver", size=None, status=1)
        self.assertIn("has its own frame", self.refusal("blend.toml", "--size", "100"))

    def test_a_binary_and_a_kernel_that_is_never_launched_are_named(self):
        for kernel, binary, cause in (("blend", True, "cache of built kernels"), ("max", False, "choose from blend")):
            done = self.clferry("trace", "--capture", kernel, "--", PYTHON, "-c", f"BINARY = {binary}" + EVERY_KIND, status=2)
            self.assertIn(cause, done.said)
        self.assertEqual(list(self.folder.iterdir()), [])

    @needs("cv2")
    def test_opencv(self):
        self.replay("bilateral", OPENCV, "--local", "16x16,64x1", OPENCV_OPENCL_DEVICE=":CPU:")

    @needs("silx.opencl")
    def test_silx(self):
        self.replay("convol_2D_XY", SILX, "--local", "16x4,64x1")


if __name__ == "__main__":
    unittest.main()
