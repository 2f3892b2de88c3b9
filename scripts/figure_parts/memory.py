"""The peak memory of a run against its bound, and what it costs to refuse input past a limit."""

import json
import os
import re
import struct
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

from . import clferry, options, rows_of

TRANSFERS = ["tutorial/*", "upload/*", "download/*", "round-trip/*", "display/*"]
KERNELS = ["copy/*", "transpose/*", "convolve/*", "sample/*", "access/*"]

# A CPU driver's image kernels take many seconds a step at 8192², so that size has nearly every
# buffer route and a few image routes. An image route holds as many objects as its buffer twin.
LARGE = ["tutorial/*", "upload/buffer-*", "upload/svm", "upload/image-via-buffer",
         "download/buffer-*", "download/image-staged", "round-trip/buffer-*",
         "display/*", "copy/*", "transpose/host", "transpose/t*",
         "convolve/direct", "convolve/via-transpose", "convolve/tuned", "sample/buffer",
         "access/buffer", "--reads", "rows"]


def peak(*words):
    """The sum of the program's and the worker's highest resident sizes, and the run's rows.

    The kernel keeps both marks, so no short peak is missed. They need not have fallen together,
    and pages that both map count twice, so the sum is an upper bound.
    """
    table = Path(options.out, "memory.csv")
    program = subprocess.Popen([options.clferry, "run", *words, "--device", options.device,
                                "--timeout", "600", "--csv", table],
                               stdout=subprocess.DEVNULL)
    own = 0
    while True:
        if mark := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{program.pid}/status").read_text()):
            own = int(mark[1])
        ended, _, usage = os.wait4(program.pid, os.WNOHANG)
        if ended:
            return (own + usage.ru_maxrss) * 1024, rows_of(table.read_text()).values()
        time.sleep(0.05)


def report(side, rounds, runs):
    frame = side * side * 4
    in_stream = 16 if frame <= 16 << 20 else 8
    print("| Run | Cases | Not ok | Peak, MB | In frames | Bound, MB | Met |")
    print("|---|---|---|---|---|---|---|")
    for name, words in runs.items():
        size = [] if "--input" in words else ["--size", str(side)]
        used, rows = peak(*words, *size, "--iterations", str(rounds))
        streams = any(row["benchmark"].startswith("stream/") for row in rows)
        bound = (8 + streams * in_stream) * frame + 400e6
        print(f"| {side}² f32, {name} | {len(rows)} | {sum(r['status'] != 'ok' for r in rows)} | "
              f"{used / 1e6:.0f} | {used / frame:.1f} | {bound / 1e6:.0f} | "
              f"{'yes' if used <= bound else 'no'} |", flush=True)


def memory():
    report(2000, 2, {
        "all but streams": [*TRANSFERS, *KERNELS, "--object", "new,reused"],
        "transfers in many settings": [
            "*load/buffer-*", "round-trip/buffer-*", "--object", "new,reused",
            "--pages", "touched,fresh", "--host-offset", "0,4,16,64"],
        "every benchmark": ["*"]})


def memory_large():
    image = Path(options.out, "memory.tif")
    clferry("phantom", "--size", "8192", "-o", image)
    report(8192, 1, {
        "every family but streams": LARGE,
        "streams": ["upload/buffer-write", "stream/*"],
        "from a file": ["convolve/via-transpose", "--input", image]})
    image.unlink()


def past_limits(folder):
    """A command just past each limit, and words that its refusal must have."""
    def file(name, start, length=0):
        path = Path(folder, name)
        path.write_bytes(start)
        os.truncate(path, max(length, len(start)))  # A hole, which takes no room.
        return path

    def png(side):
        chunks = [b"IHDR" + struct.pack(">IIBBBBB", side, side, 16, 6, 0, 0, 0), b"IDAT"]
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)

    def tiff(side):
        tags = {256: side, 257: side, 258: 64, 262: 1, 273: 8, 278: 1, 279: side * 8, 339: 3}
        return (struct.pack("<2sHIH", b"II", 42, 8, len(tags))
                + b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
                + bytes(4))

    def jpeg(side):
        return (b"\xff\xd8\xff\xc0" + struct.pack(">HBHHB", 17, 8, side, side, 3)
                + b"\1\x11\0\2\x11\0\3\x11\0\xff\xda\0\x0c\3\1\0\2\0\3\0\0\x3f\0")

    clferry("run", "copy/memcpy", "--size", "1", "--iterations", "1", "-o", f"{folder}/one.jsonl")
    header = json.loads(Path(folder, "one.jsonl").read_text().splitlines()[0])
    header["plan"]["cases"] = header["plan"]["cases"][:1] * 2001
    lesson = "title = 't'\nquestion = 'q'\n[cases]\n" + "".join(
        f"c{i} = 'copy/memcpy'\n" for i in range(101))
    run = ["run", "--device", options.device]
    over = (4 << 30) + 1
    return {
        "A frame's side": ([*run, "--size", "65537x1"], "65536"),
        "A frame's bytes": ([*run, "--size", "65536", "--pixel", "f64"], "largest square"),
        "The phantom's bytes": (["phantom", "--size", "65536", "-o", f"{folder}/p.tif"], "square"),
        "Iterations": ([*run, "--iterations", "10000001"], "10000000"),
        "Cases, by sizes": ([*run, "*", "--size", ",".join(map(str, range(1, 2002)))], "2,000"),
        "Cases, by settings": ([*run, "*", "--size", "8", "--pixel", "u8", "--host-offset",
                                ",".join(map(str, range(2001)))], "2,000"),
        "Timeout": ([*run, "--timeout", "86401"], "86400"),
        "Host offset": ([*run, "upload/*", "--host-offset", "4096"], "4092"),
        "Row pitch": ([*run, "upload/*", "--pitch", str((16 << 20) + 4)], "16777216"),
        "Work-group": ([*run, "copy/*", "--work-group", "65537"], "65536"),
        "Radius": ([*run, "convolve/*", "--radius", "33"], "32"),
        "A run file": (["export", file("long.jsonl", b"{", over)], "4 GiB"),
        "A run file's cases": (["export", file("many.jsonl", json.dumps(header).encode())], "2000"),
        "A PNG file": ([*run, "--input", file("long.png", png(8), over)], "4 GiB"),
        "A JPEG file": ([*run, "--input", file("long.jpg", jpeg(8), over)], "4 GiB"),
        "A BMP file": ([*run, "--input", file("long.bmp", b"BM", over)], "4 GiB"),
        "A PNG's frame": ([*run, "--input", file("wide.png", png(65536))], "largest square"),
        "A JPEG's frame, in 3 GiB": ([*run, "--input", file("wide.jpg", jpeg(65500), 3 << 30)],
                                     "largest square"),
        "A TIFF's frame": ([*run, "--input", file("wide.tif", tiff(65536), 32 << 30)], "16 GiB"),
        "Raw data's frame": ([*run, "--input", file("wide.raw", b"1", 32 << 30),
                              "--size", "65536", "--pixel", "f64"], "16 GiB"),
        "A lesson file": (["lesson", file("long.toml", b"#", (1 << 20) + 1)], "1 MiB"),
        "A lesson's cases": (["lesson", file("many.toml", lesson.encode())], "1 to 100"),
    }


def refusals():
    """The memory is the larger of the program's and the worker's, which lists the devices."""
    print("| Past the limit | Refused for that | Time, s | Peak, MB | Within 1 s |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(dir=options.out) as folder:
        for name, (words, cause) in past_limits(folder).items():
            start = time.perf_counter()
            program = subprocess.Popen([options.clferry, *words], stderr=subprocess.PIPE, text=True)
            message = program.stderr.read()
            _, status, usage = os.wait4(program.pid, 0)
            seconds = time.perf_counter() - start
            refused = os.waitstatus_to_exitcode(status) == 2 and cause in message
            print(f"| {name} | {'yes' if refused else 'no: ' + message.strip()} | {seconds:.2f} | "
                  f"{usage.ru_maxrss * 1024 / 1e6:.0f} | {'yes' if seconds < 1 else 'no'} |",
                  flush=True)


parts = {"memory": memory, "memory-large": memory_large, "refusals": refusals}
