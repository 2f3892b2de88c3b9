"""Takes speckles out of frames with OpenCV, which has no kernel for a median of 7 by 7."""

import cv2
import numpy

from run import Run

run = Run(frames=12, side=1024)
frame = (100 * run.image()).astype(numpy.uint8)
for _ in run.frames():
    image = cv2.GaussianBlur(cv2.UMat(frame), (5, 5), 1)
    image = cv2.medianBlur(image, 7)
    image = cv2.dilate(image, numpy.ones((3, 3), numpy.uint8))
    result = image.get()
run.finish(result)
