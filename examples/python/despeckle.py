"""Takes speckles out of frames with OpenCV, which runs one of the three filters on the host."""

import os

import cv2
import numpy

os.environ.setdefault("OPENCV_OPENCL_DEVICE", ":GPU|CPU:")
frame = numpy.random.default_rng(1).integers(0, 256, (1024, 1024), numpy.uint8)
for _ in range(20):
    image = cv2.GaussianBlur(cv2.UMat(frame), (5, 5), 1)
    image = cv2.medianBlur(image, 7)
    result = cv2.dilate(image, numpy.ones((3, 3), numpy.uint8)).get()
print(f"The mean is {result.mean():.0f}")
