"""Finds the edges of frames with a chain of OpenCV's filters on UMat."""

import os
import time

import cv2
import numpy

from stopwatch import Stopwatch, command_line


def edges_of(image: cv2.UMat) -> cv2.UMat:
    smooth = cv2.GaussianBlur(image, (7, 7), 1.5)
    return cv2.magnitude(cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1))


# OpenCV reads this at its first use of OpenCL.
kind = command_line(__doc__).parse_args().device
os.environ["OPENCV_OPENCL_DEVICE"] = f":{(kind or 'gpu|cpu').upper()}:"
if not cv2.ocl.useOpenCL():
    raise SystemExit("OpenCV found no such OpenCL device; 'clferry devices' lists what there is")
watch = Stopwatch(cv2.ocl.finish)
with watch.phase("host"):
    frame = numpy.random.default_rng(1).random((720, 1280), dtype=numpy.float32)
# OpenCV builds each filter's kernel at its first use.
with watch.phase("building"):
    edges_of(cv2.UMat(frame[:64, :64].copy()))
for _ in range(10):
    with watch.phase("moving"):
        on_device = cv2.UMat(frame)
    with watch.phase("kernels"):
        on_device = edges_of(on_device)
    with watch.phase("moving"):
        result = on_device.get()
    with watch.phase("host"):
        time.sleep(0.02)
numpy.testing.assert_allclose(result[:8, :8], edges_of(frame[:64, :64])[:8, :8], atol=1e-4)
watch.print()
