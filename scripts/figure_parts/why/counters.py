"""The planted kernels' causes, and their counts against the hardware's for the same text as CUDA."""

import csv
import functools
import io
import re
import runpy
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from .common import Answer, folder, kernel

SIDE = 1024
PLANTED = runpy.run_path(str(Path(__file__).parents[3] / "tests/kernel/planted.py"))
AS_CUDA = {r"\bkernel void": 'extern "C" __global__ void', r"\bglobal ": "", r"\blocal (?=float|int)": "__shared__ ",
           r"barrier\(\w+\)": "__syncthreads()", r"\batomic_add": "atomicAdd"}
PRELUDE = """#define AXIS(of, d) (d == 0 ? of.x : of.y)
#define get_local_id(d) AXIS(threadIdx, d)
#define get_local_size(d) AXIS(blockDim, d)
#define get_group_id(d) AXIS(blockIdx, d)
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define get_global_size(d) (AXIS(gridDim, d) * get_local_size(d))
"""
# Nsight Compute's counters of the cost, and of the requests.
METRICS = {
    (space, kind): (cost.format(short), requests.format(short))
    for space, cost, requests in (
        ("global", "l1tex__t_sectors_pipe_lsu_mem_global_op_{}.sum", "l1tex__t_requests_pipe_lsu_mem_global_op_{}.sum"),
        ("local", "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_{}.sum", "smsp__inst_executed_op_shared_{}.sum"))
    for kind, short in (("load", "ld"), ("store", "st"))}


@functools.cache
def explained() -> list[tuple[Any, Answer]]:
    def explain(planted: Any) -> tuple[Any, Answer]:
        return planted, kernel(planted.name, *planted.words(folder()), "--size", str(SIDE), "--iterations", "1",
                               "--explain", "--no-rewrites")
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(explain, PLANTED["planted_kernels"]()))


def causes() -> None:
    print("| Kernel | Planted | Named at its line, and no other |\n|---|---|---|")
    for planted, answer in explained():
        found = {(each["cause"], each["line"]) for each in answer["causes"]}
        names = ", ".join(sorted({cause for cause, _ in planted.causes}))
        print(f"| `{planted.name}` | {names} | {found == planted.causes and not answer['not_counted']} |")


def launch_of(planted: Any, answer: Answer) -> str:
    [launch] = answer["simulated"]
    local = ", ".join(map(str, launch["local"]))
    groups = ", ".join(str(side // group) for side, group in zip(launch["range"], launch["local"]))
    arguments = f"(int*)out, {SIDE}" if "--arg" in planted.options else f"out, {SIDE}, {SIDE}"
    return f"  {planted.name}<<<dim3({groups}), dim3({local})>>>(in, {arguments});\n"


def hardware_counts() -> dict[tuple[str, str], float]:
    source = PLANTED["SOURCE"].read_text(encoding="utf-8")
    for pattern, replacement in AS_CUDA.items():
        source = re.sub(pattern, replacement, source)
    buffers = "".join(f"  float* {name};\n  cudaMalloc(&{name}, {4 * SIDE * SIDE});\n"
                      f"  cudaMemset({name}, 0, {4 * SIDE * SIDE});\n" for name in ("in", "out"))
    launches = "".join(launch_of(*each) for each in explained())
    (folder() / "twins.cu").write_text(
        f"{PRELUDE}{source}int main() {{\n{buffers}{launches}  return cudaDeviceSynchronize();\n}}\n", encoding="utf-8")
    subprocess.run(["nvcc", "-arch=native", "twins.cu", "-o", "twins"], cwd=folder(), check=True)
    metrics = ",".join(name for pair in METRICS.values() for name in pair)
    text = subprocess.check_output(["ncu", "--csv", "--clock-control", "none", "--metrics", metrics, "./twins"],
                                   cwd=folder(), text=True)
    return {(row["Kernel Name"], row["Metric Name"]): float(row["Metric Value"].replace(",", ""))
            for row in csv.DictReader(io.StringIO(text[text.index('"ID"'):]))}


def counters() -> None:
    """It needs nvcc and ncu."""
    measured = hardware_counts()
    print("| Kernel | Access | Simulated | Hardware | Ratio |\n|---|---|---|---|---|")
    for planted, answer in explained():
        for (space, kind), (cost, requests) in METRICS.items():
            own = [each for each in answer["accesses"] if (each["space"], each["kind"]) == (space, kind)]
            if not own:
                continue
            simulated = sum(each["cost"] * each["requests"] for each in own) / sum(each["requests"] for each in own)
            real = measured[planted.name, cost] / measured[planted.name, requests]
            print(f"| `{planted.name}` | {space} {kind} | {simulated:.2f} | {real:.2f} | {simulated / real:.3f} |")
