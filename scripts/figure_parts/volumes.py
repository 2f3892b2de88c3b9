"""Volumes: their routes, their swaps against a copy, and opening them. Some parts need NumPy, and
public-files needs pydicom, nibabel and tifffile too."""

import os
import statistics
import subprocess
import time
import timeit
import warnings
from pathlib import Path

from . import clferry, count_outcomes, measure, options

SWAPS = {"xy": (0, 2, 1), "xz": (2, 1, 0), "yz": (1, 0, 2)}


def routes():
    rows = {}
    for slabs in [], ["--slab", "1,4"]:
        rows |= measure("volume-routes", "*", "--size", "1x1x1,5x3x7,65x33x17", "--pixel", "i16,f32,rgb8", "--axes", "xy,xz,yz",
                        "--object", "new,reused", "--iterations", "1", *slabs)
    count_outcomes(rows.values())


def numpy_ms(size, kind, axes):
    """Into an array that is already there, as the benchmark's is."""
    import numpy as np
    swapped = np.ones([int(side) for side in size.split("x")][::-1], kind).transpose(SWAPS[axes])
    result = swapped.copy()
    return 1000 * statistics.median(timeit.repeat(lambda: np.copyto(result, swapped), number=1, repeat=5))


def swaps():
    cpu = options.device == "cpu"
    print("| Volume | Swap | Variant | Median, ms | 95% interval | Of the best copy | Times NumPy's speed |\n|---|---|---|---|---|---|---|")
    for size, pixel, kind in [("512x512x400", "i16", "int16"), ("1024x1024x1024", "f32", "float32")][:1 if cpu else 2]:
        rows = measure("volume-swaps", "transpose/tuned", "--size", size, "--pixel", pixel, "--axes", ",".join(SWAPS),
                       "--iterations", "100" if pixel == "i16" else "12")
        for row in (row for row in rows.values() if row["role"] == "case"):
            own = float(row["median_ms"])
            gain = f"{numpy_ms(size, kind, row['axes']) / own:.1f}" if cpu else ""
            print(f"| {size} {pixel} | {row['axes']} | {row['variant']} | {own:.3g} | {float(row['ci_low_ms']):.3g} to "
                  f"{float(row['ci_high_ms']):.3g} | {float(row['device_share_of_limit']):.2f} | {gain} |", flush=True)


def write_volumes(folder, depth):
    """The same CT-sized volume in each format. Gives the words that read each."""
    import nibabel
    import numpy as np
    import pydicom
    import tifffile
    values = np.random.default_rng(1).integers(-1024, 3000, (depth, 512, 512), "int16")
    (folder / "series").mkdir(parents=True, exist_ok=True)
    np.save(folder / "a.npy", values)
    tifffile.imwrite(folder / "a.tif", values)
    nibabel.Nifti1Image(values.T, None).to_filename(folder / "a.nii")
    (folder / "a.mha").write_bytes(f"NDims = 3\nDimSize = 512 512 {depth}\nElementType = MET_SHORT\nElementDataFile = LOCAL\n".encode() + values.tobytes())
    (folder / "a.nrrd").write_bytes(f"NRRD0004\ntype: short\ndimension: 3\nsizes: 512 512 {depth}\nendian: little\nencoding: raw\n\n".encode() + values.tobytes())
    file = pydicom.dcmread(pydicom.data.get_testdata_file("CT_small.dcm"))
    for z, pixels in enumerate(values):
        file.Rows, file.Columns, file.PixelData, file.ImagePositionPatient = 512, 512, pixels.tobytes(), [0, 0, z]
        file.save_as(folder / f"series/{z}.dcm")
    return {name: [str(folder / name), "--slices", "all"] for name in ("a.npy", "a.tif", "a.nii", "a.mha", "a.nrrd", "series")}


def peak_of(process):
    """In bytes, of the process and its children together."""
    try:
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        own = next(line for line in Path(f"/proc/{process}/status").read_text().splitlines() if line.startswith("VmHWM"))
        return 1024 * int(own.split()[1]) + sum(map(peak_of, children))
    except (OSError, StopIteration):
        return 0


def open_once(words):
    """A PNG cannot hold a volume, which clferry says as soon as it has read the whole file."""
    began, peak = time.monotonic(), 0
    with subprocess.Popen([options.clferry, "transpose", words[0], f"{options.out}/no.png", *words[1:]], stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            peak = max(peak, peak_of(process.pid))
            time.sleep(0.003)
        assert "PNG cannot hold a volume" in process.stderr.read()
    return time.monotonic() - began, peak


def opening():
    few, many = (write_volumes(Path(options.out, f"volumes-{depth}"), depth) for depth in (40, 400))
    print("| File | 40 slices, s | 400 slices, s | Peak memory over the volume's bytes |\n|---|---|---|---|")
    for name in many:
        small, large = ([open_once(words[name]) for _ in range(5)] for words in (few, many))
        print(f"| {name} | {statistics.median(each[0] for each in small):.2f} | {statistics.median(each[0] for each in large):.2f} | "
              f"{max(each[1] for each in large) / (512 * 512 * 400 * 2):.1f} |", flush=True)


def values_by_its_reader(path):
    """As (slices, rows, columns, channels), without the axes that it lacks."""
    import nibabel
    import numpy as np
    import pydicom
    import tifffile
    if path.suffix == ".dcm":
        from pydicom.pixel_data_handlers import apply_color_lut, convert_color_space
        file = pydicom.dcmread(path, force=True)
        if file.PhotometricInterpretation.startswith("YBR_FULL"):
            return convert_color_space(file.pixel_array, "YBR_FULL", "RGB")
        return apply_color_lut(file.pixel_array, file) if "PALETTE" in file.PhotometricInterpretation else file.pixel_array
    if path.suffix in (".tif", ".npy"):
        return np.load(path) if path.suffix == ".npy" else tifffile.imread(path)
    values = np.asarray(nibabel.load(path).dataobj.get_unscaled())
    return values[(..., *[0] * (values.ndim - 3))].T


def public_files():
    """Those that pydicom and nibabel ship, and those of the folder that SAMPLES names."""
    import nibabel
    import numpy as np
    import pydicom
    warnings.simplefilter("ignore")
    paths = [*Path(pydicom.__file__).parent.glob("data/*_files/*.dcm"), *Path(nibabel.__file__).parent.glob("**/*.nii*"),
             *Path(nibabel.__file__).parent.glob("**/*.dcm")]
    paths += [path for path in Path(os.environ.get("SAMPLES", "/nowhere")).glob("*") if path.suffix in (".dcm", ".nii", ".tif", ".npy")]
    same = tried = 0
    for path in sorted(paths):
        try:
            wanted = values_by_its_reader(path)
        except Exception:  # It is no image, or its own reader cannot read it.
            continue
        tried += 1
        try:
            clferry("transpose", str(path), f"{options.out}/out.npy", "--slices", "all", "--axes", "xy", "--stored")
        except subprocess.CalledProcessError:
            continue
        found = np.load(f"{options.out}/out.npy")
        colour = found.ndim > 2 and found.shape[-1] in (3, 4) and wanted.shape[-1] in (3, 4) and found.shape[-3] == wanted.shape[-2]
        found = found.swapaxes(-2 - colour, -1 - colour)
        found = found.reshape(wanted.shape) if found.size == wanted.size else None
        if found is not None and np.array_equal(found, wanted, equal_nan=True):
            same += 1
        else:
            print(f"- {path.name} differs", "in shape" if found is None else f"by up to {np.abs(found - wanted.astype(float)).max():g}")
    print(f"\n{same} of the {tried} files that their own reader reads give the same values. Standard error has the refusals.")


parts = {"volume-routes": routes, "volume-swaps": swaps, "volume-open": opening, "public-files": public_files}
