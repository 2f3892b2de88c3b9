"""rings.py, by its Cython method."""

from pyFAI.azimuthalIntegrator import AzimuthalIntegrator
from pyFAI.detectors import Detector

from run import Run

run = Run(frames=20, side=512)
image = run.image()
middle = run.side * 1e-4 / 2
integrator = AzimuthalIntegrator(0.1, middle, middle, detector=Detector(1e-4, 1e-4, max_shape=image.shape))
for _ in run.frames():
    result = integrator.integrate1d(image, 200, unit="2th_deg", method=("bbox", "csr", "cython"))
run.finish(result.intensity)
