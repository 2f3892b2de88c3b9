"""Takes the outliers out of frames with silx's median filter."""

from silx.opencl.medfilt import MedianFilter2D

from run import Run

run = Run(frames=10, side=256)
frame = run.image()
median = MedianFilter2D(frame.shape, (3, 3))
for _ in run.frames():
    result = median.medfilt2d(frame)
run.finish(result)
