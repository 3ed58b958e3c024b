"""Reduces long files with us and with `mlir-reduce`: `python -m tests.benchmarks.reduction [CASE...]`."""

import argparse
import random
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.support import mlir_opt

LINES = 2000
SUBTRACTION = """\
%fa = gpu.subgroup_mma_constant_matrix {x} : !gpu.mma_matrix<16x16xf32, "COp">
%fb = gpu.subgroup_mma_constant_matrix {y} : !gpu.mma_matrix<16x16xf32, "COp">
%fd = gpu.subgroup_mma_elementwise subf %fa, %fb : (!acc, !acc) -> !acc
gpu.subgroup_mma_store_matrix %fd, %out[%c0, %c0] {{leadDimension = 16 : index}} : !acc, memref<16x16xf32>"""
CRASHES = "mlir-opt-22 --convert-gpu-to-nvvm {} 2>&1 | grep -q 'Stack dump'"


class Case(NamedTuple):
    fault: str
    test: str
    functions: int = 20
    depth: int = 2
    is_generic: bool = False
    is_foreign: bool = False


CASES = {
    "crash": Case(SUBTRACTION, CRASHES),
    "crash-one-kernel": Case(SUBTRACTION, CRASHES, functions=1, depth=4),
    "crash-generic": Case(SUBTRACTION, CRASHES, is_generic=True),
    "failed-pass": Case(
        "%sum = gpu.subgroup_reduce add {x} : (f32) -> f32\nmemref.store %sum, %out[%c0, %c0] : memref<16x16xf32>",
        "mlir-opt-22 --convert-gpu-to-nvvm {} 2>&1 | grep -q 'failed to legalize.*subgroup_reduce'",
    ),
    "output": Case(
        "%e = math.exp {x} : f32\n%l = math.log %e : f32\nmemref.store %l, %out[%c0, %c0] : memref<16x16xf32>",
        "mlir-opt-22 --canonicalize --convert-gpu-to-nvvm {} | grep -c 'call @__nv_\\(exp\\|log\\)f' | grep -qx 2",
    ),
    "unknown-dialect": Case(
        '"acme.fault"({x}, {y}) {{mode = 3, note = "x"}} : (f32, f32) -> ()',
        "mlir-opt-22 --allow-unregistered-dialect {} | grep -q 'acme.fault.*mode = 3'",
        is_foreign=True,
    ),
}


def surroundings(case, lines=LINES, seed=0):
    """Kernels of arithmetic, loads, loops and conditions, each op fed by recent ones. One has the fault deep inside."""
    chance, names = random.Random(seed), (f"%v{number}" for number in range(10**9))

    def block(values, length, depth, has_fault):
        out, values = [], list(values)
        fault_at = chance.randrange(length // 3, length * 2 // 3 + 1) if has_fault else None
        while len(out) < length or fault_at is not None:
            x, y, new, roll = values[-1], chance.choice(values[-6:]), next(names), chance.random()
            is_here = fault_at is not None and len(out) >= fault_at
            fault_at = None if is_here else fault_at
            if is_here and not depth:
                out += case.fault.format(x=x, y=y).splitlines()
                continue
            if depth and (is_here or roll < 0.06):
                if chance.random() < 0.6:
                    carried = next(names)
                    inner, last = block([*values, carried], length // 4, depth - 1, is_here)
                    head = f"scf.for {next(names)} = %c0 to %n step %c1 iter_args({carried} = {x}) -> (f32)"
                    out += [f"{new} = {head} {{", *inner, f"  scf.yield {last} : f32", "}"]
                else:
                    inner, last = block(values, length // 4, depth - 1, is_here)
                    out += [f"{(flag := next(names))} = arith.cmpf olt, {x}, {y} : f32"]
                    out += [f"{new} = scf.if {flag} -> (f32) {{", *inner, f"  scf.yield {last} : f32"]
                    out += ["} else {", f"  scf.yield {y} : f32", "}"]
            elif roll < 0.15:
                out.append(f"memref.store {x}, %out[%c0, %c1] : memref<16x16xf32>")
                continue
            elif roll < 0.2:
                out.append(f"{new} = memref.load %out[%c1, %c0] : memref<16x16xf32>")
            elif case.is_foreign:
                out.append(f'{new} = "acme.{chance.choice(["mix", "fold"])}"({x}, {y}) : (f32, f32) -> f32')
            else:
                out.append(f"{new} = arith.{chance.choice(['addf', 'mulf', 'subf'])} {x}, {y} : f32")
            values.append(new)
        return [f"  {line}" for line in out], values[-1]

    text = ['!acc = !gpu.mma_matrix<16x16xf32, "COp">', "gpu.module @dev {"]
    faulty = chance.randrange(case.functions)
    for number in range(case.functions):
        share = (lines - len(text)) // (case.functions - number)
        body, last = block(["%p", "%q"], max(share - 6, 3), case.depth, number == faulty)
        text.append(f"  gpu.func @kernel{number}(%p: f32, %q: f32, %n: index, %out: memref<16x16xf32>) kernel {{")
        text += ["    %c0 = arith.constant 0 : index", "    %c1 = arith.constant 1 : index"]
        text += [f"  {line}" for line in body]
        text += [f"    memref.store {last}, %out[%c1, %c1] : memref<16x16xf32>", "    gpu.return", "  }"]
    whole = "\n".join([*text, "}", ""])
    return mlir_opt("--mlir-print-op-generic", stdin=whole).checked() if case.is_generic else whole


def measure(command, folder, test, seconds):
    """Runs are counted by the test itself, and the result is tested again."""
    log, result = folder / "runs", folder / "result.mlir"
    log.write_text("")
    result.unlink(missing_ok=True)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(["timeout", str(seconds), *map(str, command), "-o", result], capture_output=True, check=False)
    cost = f"{len(log.read_text())} runs, {sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before:.0f} s of CPU"
    if done.returncode:
        return f"no result (status {done.returncode}), {cost}: {done.stderr.decode()[:120]!r}"
    holds = (
        subprocess.run(test.replace("{}", str(result)), shell=True, capture_output=True, check=False).returncode == 0
    )
    return f"{len(result.read_text().strip().splitlines())} lines, {cost}{'' if holds else ', but the fault is gone'}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--seconds", type=int, default=600, help="for each reduction")
    parser.add_argument("--only", choices=("mlir-lens", "mlir-reduce"))
    options = parser.parse_args()
    for name in options.cases or CASES:
        case = CASES[name]
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            (source := folder / "long.mlir").write_text(text := surroundings(case))
            counted = f"printf . >> {shlex.quote(str(folder / 'runs'))}; {case.test}"
            script = folder / "test.sh"  # for mlir-reduce, a status other than 0 means that the fault is there
            script.write_text(f"#!/bin/sh\n{counted.replace('{}', '$1')} && exit 1\nexit 0\n")
            script.chmod(0o755)
            theirs = ["mlir-reduce-22", source, *["--allow-unregistered-dialect"] * case.is_foreign]
            commands = {
                "mlir-lens": [sys.executable, "-m", "mlir_lens", "reduce", source, "--test", counted],
                "mlir-reduce": [*theirs, f"--reduction-tree=traversal-mode=0 test={script}"],
            }
            for tool, command in commands.items():
                if options.only in (None, tool):
                    figures = measure(command, folder, case.test, options.seconds)
                    print(f"{name}, {len(text.splitlines())} lines, {tool}: {figures}", flush=True)


if __name__ == "__main__":
    main()
