"""Stands in for clferry while the manual's commands run, and makes what they measure small.

The real program first gets the arguments as they are written, with no driver and no display. It
refuses a bad option or value before it misses either, so what it misses tells how to go on.
"""

import os
import subprocess
import sys

PROGRAM = os.environ["CLFERRY_PROGRAM"]
NO_DEVICE = 3


def take(words, option):
    """Removes the option from the words, and returns its value."""
    for index, word in enumerate(words):
        if word == option:
            del words[index]
            return words.pop(index)
        if word.startswith(option + "="):
            return words.pop(index).partition("=")[2]
    return ""


def shrink(words):
    command = words[0]
    if devices := take(words, "--device"):
        several = "," in devices or devices == "all"
        words += ["--device", "0,1" if several else "cpu"]
        if several:
            os.environ["POCL_DEVICES"] = "pthread pthread"
    if command in ("run", "advise", "lesson", "kernel") and not {"--input", "--region"} & set(words):
        sizes = take(words, "--size")
        small = "32x32x20" if sizes.count("x") == 2 else "64"
        words += ["--size", "32,64" if "," in sizes or ".." in sizes else small]
    if (command == "kernel" or "--kernel" in words) and command != "lesson":
        take(words, "--local")
        words += ["--local", "8x8"]
    if command in ("run", "lesson", "kernel"):
        # One sample has no interval, so no noise can fail a regression gate.
        take(words, "--iterations")
        words += ["--iterations", "1"]


def show_window(words):
    try:
        ended = subprocess.run([PROGRAM, *words], timeout=1, check=False,
                               env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    except subprocess.TimeoutExpired:
        sys.exit(0)
    sys.exit(f"the window closed by itself, with status {ended.returncode}")


def advise(words):
    """It uses much of the time that it is given, so it gets more only while its time runs out."""
    take(words, "--time-limit")
    take(words, "--frames")
    for seconds in "3", "12", "48", "150":
        done = subprocess.run([PROGRAM, *words, "--frames", "same", "--time-limit", seconds],
                              capture_output=True, check=False)
        if b"time ran out" not in done.stdout + done.stderr:
            break
    sys.stdout.buffer.write(done.stdout)
    sys.stderr.buffer.write(done.stderr)
    sys.exit(done.returncode)


def main(words):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "OCL_ICD_FILENAMES")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    bare["OCL_ICD_VENDORS"] = os.environ["CLFERRY_EMPTY_FOLDER"]
    written = subprocess.run([PROGRAM, *words], env=bare, capture_output=True, check=False)
    if b"no display" in written.stderr:
        show_window(words)
    if written.returncode == NO_DEVICE:
        shrink(words)
        if words[0] == "advise":
            advise(words)
    os.execv(PROGRAM, [PROGRAM, *words])


main(sys.argv[1:])
