"""Advice for a whole job, and its code in other people's programs, at another size than it was
measured at."""

import json
import os
import unittest

from kernels import KernelCase
from real_programs_test import PYTHON

SOURCE = r'''
// ")kernel" and """ and a \ must not end the code's strings.
kernel void halve(global const ushort* in, global float* out, constant float* gains, int width) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < width / 2) out[y * (width / 2) + x] = in[y * width + 2 * x] * gains[0] + in[y * width + 2 * x + 1] * gains[1];
}'''
DESCRIPTION = """
source = "halve.cl"
local = "8x1"
round-up = true
buffer.out = { holds = "result", size = ["width / 2", "height"] }
buffer.gains = { holds = "input", start = [0.5, 2] }
launch = { kernel = "halve", range = ["width / 2", "height"] }
"""
OTHER_FILE = '#include "route.hpp"\nsize_t depth() { return route::Overlapped::depth; }\n'
PROGRAM = """
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include "route.hpp"
#include "route.hpp"
size_t depth();
constexpr size_t width = 70, height = 33, pitch = 80;

int main() {
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  std::vector ins(2 * depth() + 1, std::vector<cl_ushort>(pitch * height));
  std::vector outs(ins.size(), std::vector<float>(width / 2 * height));
  cl_ushort next = 0;
  for (auto& in : ins) for (auto& pixel : in) pixel = next += 7;
  route::Route one(context, queue, width, height);
  route::Overlapped many(context, queue, width, height, 2 * pitch);
  one.process(ins[0].data(), outs[0].data());
  for (size_t i = 1; i < ins.size(); ++i) many.submit(ins[i].data(), outs[i].data());
  many.finish();
  for (size_t i = 0; i < ins.size(); ++i) {
    for (size_t at = 0; at < outs[i].size(); ++at) {
      const cl_ushort* pair = &ins[i][at / (width / 2) * (i == 0 ? width : pitch) + at % (width / 2) * 2];
      if (outs[i][at] != pair[0] * 0.5f + pair[1] * 2.0f) return 1;
    }
  }
}
"""
SCRIPT = """
import numpy, pyopencl, route
context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
frames = numpy.random.default_rng(1).integers(0, 65536, (7, 33, 80), numpy.uint16)[:, :, :70]
right = frames[:, :, ::2] * numpy.float32(0.5) + frames[:, :, 1::2] * numpy.float32(2)
assert (route.Route(context, queue, 70, 33).process(frames[0].copy()) == right[0]).all()
many = route.Overlapped(context, queue, 70, 33)
outs = [many.new_result() for _ in frames]
for frame, out in zip(frames, outs):
    many.submit(frame, out)
many.finish()
assert (numpy.array(outs) == right).all()
"""


class Code(KernelCase):
    def advise(self, *words):
        self.write("halve.cl", SOURCE)
        return self.advice("--kernel", self.write("halve.toml", DESCRIPTION), "--size", "64x48", *words)

    def test_the_header_in_another_program(self):
        answer = json.loads(self.advise("--json", "--code", "route.hpp"))
        self.assertEqual((answer["kernel"]["name"], answer["direction"], answer["pixel"]), ("halve", "round-trip", "u16"))
        self.assertEqual(sorted(route["overlapped"] for route in answer["routes"]), [False] * 5 + [True] * 2)
        for route in answer["routes"]:
            stages = {stage: route[stage + "_ms"] for stage in ("upload", "kernel", "download")}
            self.assertEqual(route["limited_by"], max(stages, key=stages.get))
            self.assertAlmostEqual(route["frames_per_s"] * route["median_ms"], 1000)
            self.assertEqual(route["latency_ms"] > route["median_ms"], route["overlapped"])
        self.assertNotIn("transfer alone", answer["verdict"])
        self.run_words(os.environ.get("CXX", "c++"), "-std=c++17", "-Wall", "-Wextra", "-Werror", "-pthread",
                       self.write("mine.cpp", PROGRAM), self.write("other.cpp", OTHER_FILE), "-o", "mine", "-lOpenCL")
        self.run_words("./mine")

    def test_the_python_from_another_script_and_by_itself(self):
        text = self.advise("--code", "route.py")
        self.assertRegex(text, r"Frames/s +Latency +Limited by")
        self.run_words(PYTHON, "-B", self.write("mine.py", SCRIPT))
        self.assertIn("Every pixel is right", self.run_words(PYTHON, "route.py", "2").stdout)

    def test_a_wrong_kernel_gets_no_advice_and_no_code(self):
        done = self.clferry("advise", "--kernel", self.body("if (x > 0) out[at] = in[at];"), "--size", "64",
                            "--local", "driver", "--code", "route.hpp", status=1)
        self.assertRegex(done.stdout, "no advice for this kernel.*never wrote")
        self.assertFalse((self.folder / "route.hpp").exists())
        self.assertIn("leave out --direction",
                      self.clferry("advise", "--kernel", "work.cl", "--direction", "up", status=2).said)


if __name__ == "__main__":
    unittest.main()
