"""The simulator's benchmarks: a sum by 65,536 threads, and two tiled products of 256 by 256 matrices."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np

from tests.support import SAMPLES
from tools import MLIR_LENS
from tools.timing import Times

THREADS = 65_536
REDUCTION = f"""
!partials = memref<256xi32, #gpu.address_space<workgroup>>
gpu.module @kernels {{
  gpu.func @sum(%input: memref<{THREADS}xi32>, %total: memref<1xi32>) workgroup(%partials: !partials) kernel
      attributes {{known_block_size = array<i32: 256, 1, 1>}} {{
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c32 = arith.constant 32 : index
    %c128 = arith.constant 128 : index
    %thread = gpu.thread_id x
    %i = gpu.global_id x
    %own = memref.load %input[%i] : memref<{THREADS}xi32>
    memref.store %own, %partials[%thread] : !partials
    gpu.barrier
    scf.for %round = %c0 to %c3 step %c1 {{
      %half = arith.shrui %c128, %round : index
      %adds = arith.cmpi ult, %thread, %half : index
      scf.if %adds {{
        %partner = arith.addi %thread, %half : index
        %left = memref.load %partials[%thread] : !partials
        %right = memref.load %partials[%partner] : !partials
        %both = arith.addi %left, %right : i32
        memref.store %both, %partials[%thread] : !partials
      }}
      gpu.barrier
    }}
    %is_in_first_warp = arith.cmpi ult, %thread, %c32 : index
    scf.if %is_in_first_warp {{
      %partial = memref.load %partials[%thread] : !partials
      %sum = gpu.subgroup_reduce add %partial : (i32) -> i32
      %is_first = arith.cmpi eq, %thread, %c0 : index
      scf.if %is_first {{
        %old = memref.atomic_rmw addi %sum, %total[%c0] : (i32, memref<1xi32>) -> i32
      }}
    }}
    gpu.return
  }}
}}
"""


MATMULS = {"tiled-matmul": "16,16", "tensor-cores/matmul": "8,8"}
"""The samples, and their grids."""


def time_matmul(times, sample, folder):
    command = [*MLIR_LENS, "run", SAMPLES / f"{sample}.mlir", f"--grid={MATMULS[sample]}", "--save", folder]
    command += [f"--arg={source}@256x256" for source in ("random:1", "random:2", "zeros")]
    with times.of(f"run, 256x256x256 {sample}"):
        subprocess.run(command, check=True, capture_output=True)
    a, b, c = (np.load(Path(folder, f"{name}.npy")).astype(np.float64) for name in "abc")
    np.testing.assert_allclose(c, a @ b, atol=1e-4)


def simulation_times(runs=5):
    """In milliseconds, of whole commands, with start-up and printing."""
    times = Times()
    variants = {
        "run, 65,536-thread reduction": ([], f"total = [{THREADS}]"),
        "run --compare, the same": (["--compare"], ": same"),
    }
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "sum.mlir")).write_text(REDUCTION)
        command = [*MLIR_LENS, "run", path, f"--grid={THREADS // 256}", "--arg=1", "--arg=0"]
        for figure, (flags, last_line) in variants.items():
            for _ in range(runs):
                with times.of(figure):
                    output = subprocess.run([*command, *flags], check=True, capture_output=True, text=True).stdout
                assert output.endswith(f"{last_line}\n")
        for sample in [*MATMULS] * runs:
            time_matmul(times, sample, folder)
    return times
