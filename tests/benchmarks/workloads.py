"""Generated GPU code of any size."""

import random

HEADER = 1
"""The line of the first kernel's header."""


def _step(rng, name, last, other, buffer):
    return rng.choice(
        [
            [f"{name} = arith.addf {last}, {other} : f32"],
            [f"{name} = math.fma {last}, {other}, {last} : f32  // term {rng.randrange(10**6)}"],
            [
                f"{name}_by = arith.constant {2 ** rng.randrange(5)} : i32",
                f"{name}, {name}_valid = gpu.shuffle down {last}, {name}_by, %width : f32",
            ],
            [f"{name}_at = arith.addi %lane, %step : index", f"{name} = memref.load %data[{name}_at] : {buffer}"],
            [
                f"{name} = scf.for %i = %lane to %count step %step iter_args(%so_far = {last}) -> (f32) {{",
                f"  %product = arith.mulf %so_far, {other} : f32",
                "  scf.yield %product : f32",
                "}",
            ],
        ]
    )


def _kernel(rng, name, size):
    buffer = f"memref<{rng.randrange(1, 10**5)}xf32>"
    body = [
        "%lane = gpu.thread_id x",
        "%step = arith.constant 32 : index",
        f"%x0 = memref.load %data[%lane] : {buffer}",
    ]
    values = ["%x0"]
    while len(body) < size - 4:
        values.append(f"%x{len(values)}")
        body += _step(rng, values[-1], values[-2], rng.choice(values[-12:-1]), buffer)
    body += [f"memref.store {values[-1]}, %data[%lane] : {buffer}", "gpu.return"]
    header = f"  gpu.func @{name}(%data: {buffer}, %width: i32, %count: index) kernel {{"
    return [header, *(f"    {line}" for line in body), "  }"]


def module_lines(lines, kernel_size):
    rng = random.Random(0)
    kernels = (_kernel(rng, f"kernel{number}", kernel_size) for number in range(max(lines // kernel_size, 1)))
    return ["gpu.module @kernels {", *(line for kernel in kernels for line in kernel), "}"]
