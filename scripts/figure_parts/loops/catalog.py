"""The programs of scripts/real_programs/loops, the line that each finding must name, and the twin that follows it."""

import array
import functools
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "real_programs" / "loops"
# Debian installs the libraries for its own Python.
PYTHON = os.environ.get("PYTHON", "/usr/bin/python3")
CPU_PATH = "cpu-path"


@dataclass(frozen=True)
class Mend:
    rule: str  # Or CPU_PATH, for the next step that a CPU device gets.
    line: str  # A pattern for the line that you would change.
    twin: str | None = None
    tolerance: float = 0  # Of the twin's result, as a share of the largest value.


@dataclass(frozen=True)
class Program:
    library: str  # Its file in resources/remedies.
    source: str  # A file in FOLDER. That of ffmpeg holds a chain of filters.
    frames: int
    side: int
    mends: tuple[Mend, ...]


TRANSFERS = r"enqueue_copy|to_device|UMat\(|\.get\(|enqueue(Write|Read)Buffer"
PROGRAMS = (
    Program("pyopencl", "flat_field.py", 12, 1024, (
        Mend("elementwise-chain", "raw - dark", "flat_field_fused.py", 1e-6),
        Mend("allocation-in-loop", "raw - dark|to_device", "flat_field_pooled.py"),
        Mend("cold-pages", r"\.get\(", "flat_field_reused.py"))),
    Program("pyopencl", "diffusion.py", 20, 64, (
        Mend("kernel-per-launch", r"program\.spread", "diffusion_kept.py"), Mend("tiny-launches", r"program\.spread"))),
    Program("pyopencl", "decay.py", 30, 32, (Mend("wait-each-launch", r"\.wait\(", "decay_unwaited.py"),)),
    Program("pyopencl", "exposure.py", 12, 512, (Mend("baked-constant", "% gain", "exposure_passed.py"),)),
    Program("pyopencl", "colours.py", 20, 2048, (
        Mend("cold-pages", "enqueue_copy.queue, result", "colours_reused.py"),
        Mend("pageable-transfer", "enqueue_copy", "colours_pinned.py"),
        Mend("copy-on-shared-memory", "enqueue_copy", "colours_mapped.py"))),
    Program("pyopencl", "cameras.py", 24, 128, (
        Mend("build-in-loop", r"\.build\(", "cameras_built_once.py"), Mend("host-bound", "sleep"))),
    Program("opencv", "edges.py", 6, 3072, (Mend("allocation-in-loop", r"cv2\.", "edges_pooled.py"),)),
    Program("opencv", "speckles.py", 10, 1024, (
        Mend("host-fallback", "medianBlur", "speckles_on_host.py", 0.01),
        Mend(CPU_PATH, r"cv2\.", "speckles_on_host.py", 0.01))),
    Program("silx", "slices.py", 12, 96, (Mend("set-up-in-loop", r"Backprojection\(", "slices_one_object.py"),)),
    Program("pyfai", "rings.py", 20, 512, (Mend(CPU_PATH, "integrate1d", "rings_cython.py", 1e-4),)),
    Program("clblast", "rows.cpp", 30, 600, (
        Mend("tiny-launches", "Scal", "rows_joined.cpp"), Mend("kernel-per-launch", "Scal"))),
    Program("ffmpeg", "turned.txt", 20, 512, (Mend("host-fallback", "", "turned_on_device.txt"),)),
)
# Any program may also get these.
COMMON = (Mend("pageable-transfer", TRANSFERS), Mend("copy-on-shared-memory", TRANSFERS), Mend("no-overlap", TRANSFERS),
          Mend("cold-pages", TRANSFERS), Mend(CPU_PATH, r"cv2\.|^$"))
MODULES = {"pyopencl": "pyopencl", "opencv": "cv2", "silx": "silx", "pyfai": "pyFAI", "reikna": "reikna"}


def output_of(words: list[str], variables: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(words, env={**os.environ, **(variables or {})}, text=True, capture_output=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{' '.join(words)} failed:\n{done.stderr}")
    return done


@functools.cache
def why_absent(library: str) -> str | None:
    if library == "ffmpeg":
        found = shutil.which("ffmpeg") and "transpose_opencl" in output_of(["ffmpeg", "-filters"]).stdout
    elif library == "clblast":
        found = Path("/usr/include/clblast.h").exists()
    else:
        asking = f"import importlib.util; print(importlib.util.find_spec('{MODULES[library]}'))"
        found = output_of([PYTHON, "-c", asking]).stdout != "None\n"
    return None if found else f"{library} is not installed"


class Runner:
    """Runs the programs on the first "cpu" or "gpu", and keeps its files in a folder."""

    def __init__(self, kind: str, folder: Path) -> None:
        self.folder = folder.resolve()
        finding = ("import pyopencl as cl; print(next(f'{p}:{d}' for p, each in enumerate(cl.get_platforms()) "
                   f"for d, device in enumerate(each.get_devices()) if device.type & cl.device_type.{kind.upper()}))")
        self.place = "0:0" if why_absent("pyopencl") else output_of([PYTHON, "-c", finding]).stdout.strip()
        # PyOpenCL may refuse the number of a device that is its platform's only one.
        self.variables = {"PYOPENCL_CTX": self.place.removesuffix(":0"), "OPENCV_OPENCL_DEVICE": f":{kind.upper()}:"}
        self._compiled: set[str] = set()

    def command(self, source: str, frames: int, side: int) -> list[str]:
        path, result = FOLDER / source, str(self.folder / f"{source}.raw")
        if path.suffix == ".txt":
            return ["ffmpeg", "-nostdin", "-nostats", "-benchmark", "-y",
                    "-init_hw_device", f"opencl=cl:{self.place.replace(':', '.')}", "-filter_hw_device", "cl",
                    "-f", "lavfi", "-i", f"testsrc2=size={side}x{side}:rate={frames}:duration=1",
                    "-vf", f"format=gray,{path.read_text().strip()},format=gray", "-f", "rawvideo", result]
        options = ["--frames", str(frames), "--side", str(side), "--out", result]
        if path.suffix == ".py":
            return [PYTHON, "-B", str(path), *options]
        compiled = str(self.folder / path.stem)
        if source not in self._compiled:
            output_of(["c++", "-std=c++20", "-g", str(path), "-o", compiled, "-lclblast", "-lOpenCL"])
            self._compiled.add(source)
        return [compiled, *options]

    def ms_of_frame(self, source: str, frames: int, side: int) -> float:
        """By the program's own clock."""
        said = output_of(self.command(source, frames, side), self.variables).stderr
        if whole := re.findall(r"rtime=([\d.]+)s", said):
            return 1000 * float(whole[-1]) / frames
        return float(re.findall(r"took ([\d.]+) ms", said)[-1]) / (frames - 1)

    def difference(self, source: str, twin: str) -> float:
        """Between the results of their last runs, as a share of the largest value."""
        ours, its = (array.array("B" if source.endswith(".txt") else "f", (self.folder / f"{each}.raw").read_bytes())
                     for each in (source, twin))
        if ours == its and any(ours):
            return 0
        largest = max(abs(one) for one in ours)
        return float(max(abs(one - other) for one, other in zip(ours, its, strict=True)) / largest)


def text_at(file: str | None, line: int | None) -> str:
    return "" if file is None or line is None else Path(file).read_text().splitlines()[line - 1].strip()
