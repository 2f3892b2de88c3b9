"""Finds the keypoints of frames with silx's SIFT. They come in any order, so the result is sorted."""

import numpy
from silx.opencl.sift import SiftPlan

from run import Run

run = Run(frames=10, side=256)
frame = numpy.kron(run.image()[::16, ::16], numpy.full((16, 16), 128, numpy.float32))
plan = SiftPlan(template=frame)
for _ in run.frames():
    found = plan.keypoints(frame)
run.finish(sorted((each.x, each.y, each.scale, each.angle) for each in found))
