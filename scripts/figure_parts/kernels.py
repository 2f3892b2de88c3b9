"""The tuned kernels against their targets, and the time of a first tuning."""

import os
import subprocess
import tempfile
import time

from . import chosen_device, clferry, measure, options


def run_kernels(name, keys, sizes, pixels="f32"):
    iterations = "400" if chosen_device()["type"] == "gpu" else "30"
    rows = measure(f"kernels-{name}", *keys, "--size", sizes, "--pixel", pixels,
                   "--iterations", iterations)
    return [row for row in rows.values() if row["status"] == "ok"]


def at(rows, size, pixel="f32"):
    """The rows of one frame, by benchmark."""
    return {row["benchmark"]: row for row in rows
            if (f"{row['width']}x{row['height']}", row["pixel"]) == (size, pixel)}


def speed_over(ours, others, clock="device_"):
    """Our speed over the fastest other's, with the ends of our interval over the ends of its."""
    best = min(others, key=lambda row: float(row[clock + "median_ms"]))
    pairs = (("median", "median"), ("ci_low", "ci_high"), ("ci_high", "ci_low"))
    return [float(best[f"{clock}{its}_ms"]) / float(ours[f"{clock}{own}_ms"]) for its, own in pairs]


def copies(frame):
    return [frame["copy/enqueue"], frame["copy/tuned"]]


def line(case, against, ratios, target, row, at_most=False):
    ratio, *ends = [1 / each for each in ratios] if at_most else ratios
    met = ratio <= target if at_most else ratio >= target
    print(f"| {case} | {against} | {'≤' if at_most else '≥'} {target} | {ratio:.3f} | "
          f"{min(ends):.2f} to {max(ends):.2f} | {'met' if met else '**missed**'} | "
          f"{row['variant']} |", flush=True)


def clblast_tuning():
    """Runs CLBlast's own tuners, from clblast-utils. kernel-targets picks their files up."""
    device = chosen_device()
    side = "4096" if device["type"] == "gpu" else "2048"
    for kernel in ("fast", "pad"):
        text = subprocess.run(
            [f"clblast_tuner_transpose_{kernel}", "-m", side, "-n", side, "-runs", "4",
             "-platform", str(device["platform"]["index"]), "-device", str(device["indexInPlatform"])],
            cwd=options.out, check=True, text=True, stdout=subprocess.PIPE).stdout
        print(*(line for line in text.splitlines() if "Best parameters" in line))


def kernel_targets():
    os.environ.setdefault("CLFERRY_CLBLAST_TUNING", os.path.abspath(options.out))
    peers = [key for key in ("transpose/clblast", "transpose/clblast-tuned")
             if key in clferry("list").split()]
    gpu = chosen_device()["type"] == "gpu"
    print("| Case | Speed over that of | Target | Measured | Range | | Variant |")
    print("|---|---|---|---|---|---|---|")

    rows = run_kernels("8192", ["transpose/tuned", "convolve/tuned", *peers], "8192")
    large = at(rows, "8192x8192")
    if gpu:
        line("Copy, 8192² f32", "`copy/enqueue`",
             speed_over(large["copy/tuned"], [large["copy/enqueue"]]), 0.98, large["copy/tuned"])
    else:
        frame = at(run_kernels("f64", ["copy/tuned", "copy/memcpy"], "8192", "f64"), "8192x8192", "f64")
        line("Copy, 8192² f64", "`copy/memcpy`, wall clock",
             speed_over(frame["copy/tuned"], [frame["copy/memcpy"]], ""), 1.3, frame["copy/tuned"])

    rows += run_kernels("16384", ["transpose/tuned"], "16384")
    rows += run_kernels("odd", ["transpose/tuned", *peers], "8191,2000")
    rows += run_kernels("video", ["transpose/tuned"], "1921x1081")
    rows += run_kernels("narrow", ["transpose/tuned"], "8192", "u8,u16")
    for size, pixel, on_gpu, on_cpu in (
            ("8192x8192", "f32", 0.97, 0.6), ("16384x16384", "f32", 0.97, 0.6),
            ("8191x8191", "f32", 0.85, 0.4), ("1921x1081", "f32", 0.85, 0.4),
            ("8192x8192", "u8", 0.9, 0.4), ("8192x8192", "u16", 0.9, 0.4)):
        frame = at(rows, size, pixel)
        tuned = frame["transpose/tuned"]
        line(f"Transpose, {size.replace('x', '×')} {pixel}", "the best copy",
             speed_over(tuned, copies(frame)), on_gpu if gpu else on_cpu, tuned)

    for side in (2000, 8191, 8192) if peers else ():
        frame = at(rows, f"{side}x{side}")
        tuned = frame["transpose/tuned"]
        rivals = [frame[key] for key in peers if key in frame]
        best = min(rivals, key=lambda row: float(row["device_median_ms"]))
        line(f"Transpose, {side}×{side} f32", best["label"], speed_over(tuned, rivals),
             (1.2 if side == 8191 else 1) if gpu else 2, tuned)

    line("Convolve, 8192² f32, radius 4", "(time over the best copy's)",
         speed_over(large["convolve/tuned"], copies(large)), 1.5 if gpu else 3,
         large["convolve/tuned"], at_most=True)
    print(f"\n{large['copy/tuned']['device']}, driver {large['copy/tuned']['driver']}. The best "
          f"copy at 8192² moves {max(float(row['device_gb_per_s']) for row in copies(large)):.4g} GB/s.")
    if "transpose/clblast-tuned" not in large:
        print("CLBlast was not measured" + (" with its tuners' parameters." if peers else "."))


def narrow_pixels():
    """A GPU's tuned kernels on the pixels that cameras give."""
    print("| Case | Speed over that of | Target | Measured | Range | | Variant |")
    print("|---|---|---|---|---|---|---|")
    rows = run_kernels("narrow-convolve", ["convolve/tuned"], "8192", "u8,u16")
    for pixel in ("u8", "u16"):
        frame = at(rows, "8192x8192", pixel)
        line(f"Convolve, 8192² {pixel}, radius 4", "(time over the best copy's)",
             speed_over(frame["convolve/tuned"], copies(frame)), 1.5, frame["convolve/tuned"], at_most=True)
    frame = at(run_kernels("narrow-odd", ["transpose/tuned"], "8191", "u8"), "8191x8191", "u8")
    line("Transpose, 8191×8191 u8", "the best copy",
         speed_over(frame["transpose/tuned"], copies(frame)), 0.9, frame["transpose/tuned"])


def first_tuning():
    """With empty caches, the driver's too, so that every variant has to be built."""
    words = [options.clferry, "run", "*/tuned", "--device", options.device, "--iterations", "1"]
    with tempfile.TemporaryDirectory() as folder:
        caches = {"XDG_CACHE_HOME": folder, "POCL_CACHE_DIR": folder, "CUDA_CACHE_PATH": folder}
        for name in ("First run of all three tuned kernels", "Second run"):
            began = time.monotonic()
            subprocess.run(words, env=os.environ | caches, check=True, stdout=subprocess.DEVNULL)
            print(f"{name}: {time.monotonic() - began:.1f} s.")


parts = {"clblast-tuning": clblast_tuning, "kernel-targets": kernel_targets,
         "narrow-pixels": narrow_pixels, "first-tuning": first_tuning}
