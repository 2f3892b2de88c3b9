"""A launch of a real program replays with that program's own results. The full matrix tries OpenCV and
silx where they are installed."""

import shutil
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

WAYS = """
import os, shutil, sys, numpy, pyopencl as cl
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
def program(text):
    return cl._cl._Program(context, text)
def compiled(text, options, headers=()):
    made = program(text)
    made.compile(options, None, [(name, program(text)) for name, text in headers])
    return made
def buffer(count):
    return cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=(1 + numpy.arange(count, dtype="f")) * int(sys.argv[2]))
def scale(line, more=""):
    return "kernel void scale(global const float* in, global float* out%s) { int i = get_global_id(0); %s }" % (more, line)
way, arguments = sys.argv[1], [buffer(1024), buffer(1024)]
if way == "headers":
    os.makedirs("a/deep")
    open("a/here.h", "w").write('#include <gain.h>')
    open("a/deep/gain.h", "w").write('#pragma once\\n#include "beside.h"\\n#define GAIN (2 + MORE)')
    open("a/deep/beside.h", "w").write('#define MORE 1')
    os.chdir("a")
    built = program('#include "here.h"\\n' + scale("out[i] = GAIN * in[i];"))
    built._build(options=b"-Ideep")
    os.chdir("..")
    shutil.rmtree("a")
elif way == "linked":
    header = [("pair.h", "#pragma once\\ntypedef struct { float a; } One; float times(One);")]
    parts = [compiled('#include "pair.h"\\n' + scale("One v = {in[i] + N}; out[i] = times(v);"), b"-DN=1", header),
             compiled('#include "pair.h"\\nfloat times(One v) { return N * v.a; }', b"-D N=3", header)]
    built = cl._cl._Program.link(context, parts, b"")
else:
    built = program("typedef struct { float gain; char up; } image_levels;" +
                    scale("out[i] = in[i] * levels.gain + levels.up;", ", image_levels levels"))
    built._build(options=b"")
    arguments.append(numpy.array([3, 0], "f").tobytes())
if way.endswith("parts"):
    whole = buffer(2048)
    arguments[:2] = whole if way == "overlapping parts" else whole[:4096], whole[4096:]
kernel = cl.Kernel(built, "scale")
kernel.set_args(*arguments)
if way == "task":
    import ctypes
    loader = [line.split()[-1] for line in open("/proc/self/maps") if "libOpenCL" in line][0]
    ctypes.CDLL(loader).clEnqueueTask(ctypes.c_void_p(queue.int_ptr), ctypes.c_void_p(kernel.int_ptr), 0, None, None)
else:
    cl.enqueue_nd_range_kernel(queue, kernel, (1024,), (64,))
queue.finish()
"""


class Capture(KernelCase):
    def replay(self, kernel, script, *words, **variables):
        """The first run warms the program's caches."""
        plain = self.run_words(PYTHON, "-c", script, **variables).stdout
        captured = self.clferry("trace", "--capture", kernel, "--", PYTHON, "-c", script, **variables)
        self.assertEqual(captured.stdout, plain)
        self.assertIn(f"clferry kernel {kernel}.toml", captured.said)
        rows = self.rows(kernel + ".toml", *words, size=None)
        self.assertIn("compared with the expected result", self.said)
        self.assertGreater(sum(row["status"] == "ok" for row in rows.values()), 1)
        return rows

    def test_every_kind_of_argument(self):
        self.replay("blend", "BINARY = False" + EVERY_KIND, "--local", "driver")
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

    def capture(self, way, step=1, status=0):
        return self.clferry("trace", "--capture", "scale", "--", PYTHON, "-c", WAYS, way, step, status=status).said

    def test_each_capture_keeps_its_own_name_and_data_and_stands_alone(self):
        self.write("scale.toml", "mine")
        ways = "headers", "linked", "task", "parts"
        for number, way in enumerate(ways, 2):
            self.assertIn(f"clferry kernel scale-{number}.toml", self.capture(way, number))
        self.assertEqual((self.folder / "scale.toml").read_text(), "mine")
        (self.folder / "moved").mkdir()
        for path in list(self.folder.glob("scale-*")):
            shutil.move(path, self.folder / "moved")
        for number, first in (2, 6), (3, 12), (4, 12), (5, 15):
            rows = self.rows(f"moved/scale-{number}.toml", "--local", "1", "--result", "out.raw", size=None)
            self.assertEqual((self.numbers("out.raw")[0], next(iter(rows))), (first, "1" if number == 4 else "64"))

    def test_a_buffer_with_its_sub_buffer_is_refused_with_that_cause(self):
        self.assertIn("overlap, as a buffer and its sub-buffer do", self.capture("overlapping parts", status=2))

    @needs("cv2")
    def test_opencv(self):
        self.replay("bilateral", OPENCV, "--local", "16x16,64x1", OPENCV_OPENCL_DEVICE=":CPU:")

    @needs("silx.opencl")
    def test_silx(self):
        self.replay("convol_2D_XY", SILX, "--local", "16x4,64x1")


if __name__ == "__main__":
    unittest.main()
