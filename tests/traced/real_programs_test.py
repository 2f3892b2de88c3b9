"""Other people's programs give the same output plain, traced and boosted. scripts/test installs
PyOpenCL and ffmpeg; the full matrix tries OpenCV and silx where they are installed."""

import re
import subprocess
import unittest

from tracing import FULL, Case, launches, rules

PYTHON = "/usr/bin/python3"
START = """
import hashlib, numpy
frame = numpy.random.default_rng(1).random((700, 900), dtype=numpy.float32)
def show(array): print(hashlib.sha256(array.tobytes()).hexdigest())
"""
PYOPENCL = START + """
import pyopencl as cl
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
twice = cl.Program(context, "kernel void twice(global float* a) { a[get_global_id(0)] *= 2; }").build().twice
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR, hostbuf=frame)
for _ in range(3):
    twice(queue, (frame.size,), None, buffer)
    for event in cl.enqueue_copy(queue, frame, buffer), cl.enqueue_copy(queue, buffer, frame):
        print(event.command_type, event.profile.end >= event.profile.start, buffer.flags)
show(frame)
"""
OPENCV = START + """
import cv2
show(cv2.transpose(cv2.GaussianBlur(cv2.UMat(frame), (7, 7), 2)).get())
"""
SILX = START + """
from silx.opencl.backprojection import Backprojection
sinogram = numpy.ascontiguousarray(frame[:90, :128])
show(Backprojection(sinogram.shape, devicetype="cpu").filtered_backprojection(sinogram))
"""
FFMPEG = ("ffmpeg -v error -init_hw_device opencl=o:0.0 -filter_hw_device o -f lavfi -i testsrc=d=1 "
          "-vf format=rgba,hwupload,transpose_opencl=1,hwdownload,format=rgba -f framemd5 -")


def needs(module):
    if not FULL:
        return unittest.skip("only the full matrix has it")
    found = subprocess.run([PYTHON, "-c", f"import {module}"], capture_output=True, check=False)
    return unittest.skipIf(found.returncode != 0, f"{module} is not installed")


class RealPrograms(Case):
    def check(self, *words, **variables):
        """Gives the launches of each kernel, and how many calls were staged."""
        plain = self.run_words(*words, **variables).stdout
        answer = self.trace("--", *words, **variables)
        boosted = self.clferry("boost", "--force", "--", *words, **variables)
        self.assertTrue(plain and launches(answer))
        self.assertEqual(answer["done"].stdout, plain)
        self.assertEqual(boosted.stdout, plain)
        return launches(answer), int(re.search(r"staged (\d+) call", boosted.said)[1])

    def test_pyopencl(self):
        self.assertEqual(self.check(PYTHON, "-c", PYOPENCL), ({"twice": 3}, 7))

    def test_ffmpeg(self):
        self.assertEqual(self.check(*FFMPEG.split())[0], {"transpose": 25})

    def test_ffmpeg_bounces_frames_from_one_image_to_another(self):
        chain = "format=rgba,hwupload," + "hwdownload,format=rgba,hwupload," * 6 + "hwdownload,format=rgba"
        answer = self.trace("--contents", "--", *FFMPEG.split()[:7], "-f", "lavfi", "-i", "testsrc2=s=1280x720:d=0.48",
                            "-vf", chain, "-f", "null", "-")
        self.assertIn("bounce", rules(answer), answer["done"].stderr)

    @needs("cv2")
    def test_opencv(self):
        self.assertGreater(self.check(PYTHON, "-c", OPENCV, OPENCV_OPENCL_DEVICE=":CPU:")[1], 0)

    @needs("silx.opencl")
    def test_silx(self):
        self.check(PYTHON, "-c", SILX)


if __name__ == "__main__":
    unittest.main()
