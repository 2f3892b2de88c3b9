"""Times the parts of an ffmpeg command that blurs a video, by what each adds to the time that -benchmark gives.
The command itself is printed with the times, since it is what there is to trace."""

import json
import re
import subprocess

import pyopencl as cl

from devices import queue_on
from stopwatch import command_line

FRAMES = 30
ON_HOST = "format=gray"
MOVED = "format=gray,hwupload,hwdownload,format=gray"
BLURRED = "format=gray,hwupload,avgblur_opencl=1,hwdownload,format=gray"


def command(device: str, filters: str, frames: int) -> list[str]:
    return ["ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-benchmark", "-init_hw_device", f"opencl=cl:{device}",
            "-filter_hw_device", "cl", "-f", "lavfi", "-i", f"testsrc2=size=640x360:rate={frames}:duration=1",
            "-vf", filters, "-f", "null", "-"]


def took(words: list[str]) -> float:
    """In ms, from after the driver's start."""
    said = subprocess.run(words, check=True, text=True, capture_output=True).stderr
    return 1000 * float(re.findall(r"rtime=([\d.]+)s", said)[-1])


def main() -> None:
    chosen = queue_on(command_line(__doc__).parse_args().device).device
    device = f"{cl.get_platforms().index(chosen.platform)}.{chosen.platform.get_devices().index(chosen)}"
    took(command(device, BLURRED, 1))  # It fills the driver's cache.
    host, moved, blurred = (took(command(device, filters, FRAMES)) for filters in (ON_HOST, MOVED, BLURRED))
    # The filter adds one build, and a frame's kernels for each frame.
    added_to_one = took(command(device, BLURRED, 1)) - took(command(device, MOVED, 1))
    kernels = (blurred - moved - added_to_one) * FRAMES / (FRAMES - 1)
    print(json.dumps({"host": host, "moving": moved - host, "kernels": kernels, "building": blurred - moved - kernels,
                      "command": command(device, BLURRED, FRAMES)}))


main()
