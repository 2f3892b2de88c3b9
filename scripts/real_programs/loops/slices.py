"""Reconstructs slices with silx, and makes a Backprojection for each."""

from silx.opencl.backprojection import Backprojection

from run import Run

run = Run(frames=10, side=128)
sinogram = run.image()
for _ in run.frames():
    backprojection = Backprojection(sinogram.shape)
    result = backprojection.filtered_backprojection(sinogram)
run.finish(result)
