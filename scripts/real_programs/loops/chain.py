"""Sharpens colour frames and outlines them, with a chain of OpenCV's filters on UMat."""

import cv2
import numpy

from run import Run

run = Run(frames=20, side=1024)
frame = numpy.dstack([(255 * (run.image(seed) - 1)).astype(numpy.uint8) for seed in range(3)])
for _ in run.frames():
    colour = cv2.UMat(frame)
    sharp = cv2.addWeighted(colour, 1.5, cv2.GaussianBlur(colour, (5, 5), 1.2), -0.5, 0)
    grey = cv2.cvtColor(sharp, cv2.COLOR_BGR2GRAY)
    edges = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    result = cv2.convertScaleAbs(edges).get()
run.finish(result)
