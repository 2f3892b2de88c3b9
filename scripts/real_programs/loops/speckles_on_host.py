"""speckles.py, with no OpenCL."""

import cv2
import numpy

from run import Run

cv2.ocl.setUseOpenCL(False)
run = Run(frames=12, side=1024)
frame = (100 * run.image()).astype(numpy.uint8)
for _ in run.frames():
    image = cv2.GaussianBlur(cv2.UMat(frame), (5, 5), 1)
    image = cv2.medianBlur(image, 7)
    image = cv2.dilate(image, numpy.ones((3, 3), numpy.uint8))
    result = image.get()
run.finish(result)
