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
