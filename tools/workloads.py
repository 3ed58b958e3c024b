"""Generated GPU code of any size."""

import random
import re

NAME = re.compile(r"(kernels|flat)-(\d+)")
HEADER = 1
"""The line of the first kernel's header."""

_LINES_OF_A_SMALL_KERNEL = 50


def workload(name: str, rng: random.Random) -> list[str]:
    """The lines of `kernels-N`, which has N lines in small kernels, or of `flat-N`, which is one kernel of N lines."""
    if not (found := NAME.fullmatch(name)):
        raise ValueError(f"{name} is neither kernels-N nor flat-N")
    size = int(found[2])
    lines = ["gpu.module @kernels {"]
    while len(lines) < size:
        lines += _kernel(f"k{len(lines)}", _LINES_OF_A_SMALL_KERNEL if found[1] == "kernels" else size, rng)
    return [*lines, "}"]


def additions(lines: list[str]) -> list[int]:
    """The lines at which the benchmarks edit. Each ends in its type, f32."""
    return [at for at, line in enumerate(lines) if "arith.addf" in line]


def _kernel(name: str, size: int, rng: random.Random) -> list[str]:
    buffer = f"memref<{rng.randrange(64, 99999)}xf32>"
    body = ["%tid = gpu.thread_id x", "%one = arith.constant 1 : index", f"%v0 = memref.load %in[%tid] : {buffer}"]
    values = ["%v0"]
    while len(body) < size - 4:
        number = rng.randrange(10**9)
        new = f"%v{len(body) + 1}_{number % 997}"
        body += rng.choice(_steps(new, values[-1], rng.choice(values[-20:]), buffer, number))
        values.append(new)
    body += [f"%last = arith.addf {values[-1]}, %v0 : f32", f"memref.store %last, %out[%tid] : {buffer}", "gpu.return"]
    header = f"  gpu.func @{name}(%in: {buffer}, %out: {buffer}, %width: i32, %n: index) kernel {{"
    return [header, *(f"    {line}" for line in body), "  }"]


def _steps(new: str, last: str, other: str, buffer: str, number: int) -> list[list[str]]:
    return [
        [f"{new} = arith.addf {last}, {other} : f32"],
        [f"{new} = arith.mulf {last}, {other} fastmath<fast> : f32 // scale {number}"],
        [f"{new} = math.exp {last} : f32"],
        [
            f"{new}_by = arith.constant {1 << number % 5} : i32",
            f"{new}, {new}_ok = gpu.shuffle xor {last}, {new}_by, %width : f32",
        ],
        [f"{new}_at = arith.constant {number % 64} : index", f"{new} = memref.load %in[{new}_at] : {buffer}"],
        [
            f"{new} = scf.for %i = %tid to %n step %one iter_args(%sum = {last}) -> (f32) {{",
            f"  %next = arith.subf %sum, {other} : f32",
            "  scf.yield %next : f32",
            "}",
        ],
    ]


def staged_product(stages: int) -> str:
    """One kernel with a tiled matrix product for each stage: 24 lines, two loops and two barriers."""
    matrix, tile = "memref<1024x1024xf32>", "memref<16x16xf32, #gpu.address_space<workgroup>>"
    body = [f"%c{number} = arith.constant {number} : index" for number in (0, 1, 16, 1024)]
    body += ["%sum0 = arith.constant 0.0 : f32", "%x = gpu.thread_id x", "%y = gpu.thread_id y"]
    body += ["%row = gpu.global_id y", "%column = gpu.global_id x"]
    for stage in range(stages):
        body += f"""\
%sum{stage + 1} = scf.for %k0 = %c0 to %c1024 step %c16 iter_args(%outer = %sum{stage}) -> f32 {{
  %ka = arith.addi %k0, %x : index
  %kb = arith.addi %k0, %y : index
  %from_a = memref.load %a[%row, %ka] : {matrix}
  %from_b = memref.load %b[%kb, %column] : {matrix}
  %swizzled = arith.xori %x, %y : index
  memref.store %from_a, %left[%y, %swizzled] : {tile}
  memref.store %from_b, %right[%y, %x] : {tile}
  gpu.barrier
  %partial = scf.for %k = %c0 to %c16 step %c1 iter_args(%sum = %outer) -> f32 {{
    %at = arith.xori %k, %y : index
    %one = memref.load %left[%y, %at] : {tile}
    %other = memref.load %right[%k, %x] : {tile}
    %product = arith.mulf %one, %other : f32
    %next = arith.addf %sum, %product : f32
    scf.yield %next : f32
  }}
  gpu.barrier
  scf.yield %partial : f32
}}
%before{stage} = memref.load %c[%row, %column] : {matrix}
%scaled{stage} = arith.mulf %before{stage}, %sum{stage} : f32
%after{stage} = arith.addf %scaled{stage}, %sum{stage + 1} : f32
memref.store %after{stage}, %c[%row, %column] : {matrix}""".split("\n")
    sizes = "known_block_size = array<i32: 16, 16, 1>, known_grid_size = array<i32: 64, 64, 1>"
    header = f"  gpu.func @stages(%a: {matrix}, %b: {matrix}, %c: {matrix}) workgroup(%left: {tile}, %right: {tile})"
    lines = [f"{header} kernel attributes {{{sizes}}} {{", *(f"    {line}" for line in (*body, "gpu.return")), "  }"]
    return "\n".join(["gpu.module @kernels {", *lines, "}"])
