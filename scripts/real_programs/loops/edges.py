"""Finds the edges of frames with a chain of OpenCV's filters on UMat."""

import cv2

from run import Run

run = Run(frames=12, side=2048)
frame = run.image()
for _ in run.frames():
    image = cv2.UMat(frame)
    across = cv2.Sobel(image, cv2.CV_32F, 1, 0)
    down = cv2.Sobel(image, cv2.CV_32F, 0, 1)
    result = cv2.magnitude(across, down).get()
run.finish(result)
