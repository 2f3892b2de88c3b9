"""Finds the optical flow between frames with OpenCV, by Farnebäck's method on UMat."""

import cv2
import numpy

from run import Run

run = Run(frames=10, side=512)
scene = cv2.GaussianBlur((255 * (run.image() - 1)).astype(numpy.uint8), (7, 7), 2)
frames = [scene, numpy.roll(scene, (2, 3), (0, 1))]
previous = cv2.UMat(frames[1])
for number in run.frames():
    current = cv2.UMat(frames[number % 2])
    result = cv2.calcOpticalFlowFarneback(previous, current, None, 0.5, 3, 15, 3, 5, 1.2, 0).get()
    previous = current
run.finish(result)
