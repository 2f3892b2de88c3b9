"""Reconstructs slices with silx's filtered backprojection."""

from silx.opencl.backprojection import Backprojection

from run import Run

run = Run(frames=10, side=128)
sinogram = run.image()
backprojection = Backprojection(sinogram.shape)
for _ in run.frames():
    result = backprojection.filtered_backprojection(sinogram)
run.finish(result)
