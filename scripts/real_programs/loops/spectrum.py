"""Takes the Fourier transform of frames with Reikna 0.8."""

import numpy
from reikna.cluda import ocl_api
from reikna.fft import FFT

from run import Run

run = Run(frames=20, side=512)
thread = ocl_api().Thread.create()
frame = run.image().astype(numpy.complex64)
transform = FFT(frame).compile(thread)
for _ in run.frames():
    spectrum = thread.to_device(frame)
    transform(spectrum, spectrum)
    result = spectrum.get()
run.finish(result.real)
