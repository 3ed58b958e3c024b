"""The simulator agrees with code that is not ours: mlir-opt's lowerings, and the CPU under mlir-runner."""

import random
from pathlib import Path

import numpy as np
import pytest

from tests.simulator.programs import columns, fault, results
from tests.simulator.test_lowerings import INTEGER_KINDS, MODES, shuffle
from tests.simulator.test_samples import RUNS, sample
from tests.support import lacking, mlir_lens, mlir_opt, program, run_program

TO_NVVM = ("--convert-scf-to-cf", "--convert-gpu-to-nvvm=has-redux=1", "--reconcile-unrealized-casts")
TO_ROCDL = ("--convert-scf-to-cf", "--convert-gpu-to-rocdl=chipset=gfx950", "--reconcile-unrealized-casts")
TARGETS = [(TO_NVVM, 32), (TO_ROCDL, 64)]


def agrees(text, passes, lanes, *arguments, **launch):
    lowered = mlir_opt(*passes, stdin=text).checked()
    assert "gpu.func" not in lowered
    before, after = (results(each, *arguments, lanes=lanes, keeps_undefined=True, **launch) for each in (text, lowered))
    assert not before[-1].is_undefined.all()
    return all(
        (old.is_undefined | (~new.is_undefined & (old.values == new.values))).all()
        for old, new in zip(before, after, strict=True)
    )


def inputs(steps, type="i32"):
    return f"random:1@128x{type}", f"random:2@128x{type}", f"zeros@128x{len(steps)}x{type}"


@pytest.mark.parametrize(("passes", "lanes"), TARGETS)
@pytest.mark.parametrize("name", ["warp-reduction", "tiled-matmul", "scan"])
def test_samples(name, passes, lanes):
    arguments, launch = RUNS[name]
    typed = [f"{each}x{'i32' if name == 'scan' else 'f32'}" for each in arguments]
    assert agrees(sample(name), passes, lanes, *typed, **launch)


def test_the_scan_suffers_from_the_documented_fault_where_the_lanes_that_it_reads_wrongly_are_active():
    passes = [each.replace("gfx950", "gfx1100") for each in TO_ROCDL]
    assert not agrees(sample("scan"), passes, 32, "1@32xi32", "zeros@32xi32")


@pytest.mark.parametrize(("passes", "lanes"), TARGETS)
@pytest.mark.parametrize("type", ["i32", "f64"])
def test_shuffles(passes, lanes, type):
    modes = [mode for mode in MODES if mode != "up"]
    steps = [shuffle(mode, offset, width, type) for mode in modes for offset in (1, 7, 16) for width in (8, lanes)]
    steps += [shuffle("up", 3, 32, type) if passes is TO_NVVM else shuffle("xor", 32, 64, type)]
    assert agrees(columns(type, steps), passes, lanes, *inputs(steps, type), block=128)


@pytest.mark.parametrize(("passes", "lanes"), TARGETS)
def test_block_reductions(passes, lanes):
    steps = [f"%r = gpu.all_reduce {kind} %x uniform {{}} : (i32) -> i32" for kind in ("add", "minsi", "xor")]
    assert agrees(columns("i32", steps), passes, lanes, *inputs(steps), block=128)


def test_redux():
    kinds = [kind for kind in INTEGER_KINDS if kind not in ("mul", "minui", "maxui")]
    steps = [f"%r = gpu.subgroup_reduce {kind} %x uniform : (i32) -> i32" for kind in kinds]
    assert agrees(columns("i32", steps), TO_NVVM, 32, *inputs(steps), block=128)


@pytest.mark.parametrize(
    ("step", "passes", "lanes", "block"),
    [
        (shuffle("up", 1, 16), TO_NVVM, 32, 16),
        (shuffle("up", 1, 64), TO_ROCDL, 64, 64),
        (shuffle("idx", 2, 6), TO_ROCDL, 64, 6),
    ],
)
def test_the_documented_faults_of_mlir_opt_show(step, passes, lanes, block):
    assert not agrees(columns("i32", [step]), passes, lanes, *inputs([step]), block=block)


def test_the_block_reduction_of_mlir_opt_races_with_three_warps():
    steps = ["%r = gpu.all_reduce add %x uniform {} : (i32) -> i32"]
    lowered = mlir_opt(*TO_NVVM, stdin=columns("i32", steps)).checked()
    assert "race: writes byte 0" in fault(lowered, *inputs(steps), block=96)[0]


def _integer_lines(type, width, generator):
    low, high = -(1 << width - 1), (1 << width - 1) - 1
    xs, ys = ([generator.randint(low, high) | odd for _ in range(5)] for odd in (0, 1))
    yield f"%x{type} = arith.constant dense<{[low + 1, high, 0, *xs]}> : T"
    yield f"%y{type} = arith.constant dense<{[-1, 2, high, *ys]}> : T"
    yield f"%s{type} = arith.constant dense<{[generator.randrange(width) for _ in range(8)]}> : T"
    names = "addi subi muli divsi divui remsi remui ceildivsi ceildivui floordivsi minsi maxui"
    yield from (f"%r = arith.{name} %x{type}, %y{type} : T" for name in names.split())
    yield from (f"%r = arith.{name} %x{type}, %s{type} : T" for name in ("shli", "shrsi", "shrui"))
    yield from (f"%r = math.{name} %x{type} : T" for name in ("ctlz", "cttz", "ctpop", "absi"))
    yield from (f"%low{sign}{type}, %r = arith.mul{sign}i_extended %x{type}, %y{type} : T" for sign in "su")


def _float_lines(type, generator):
    for name, first in (("x", [0.5, -2.5, 60000.0, 1e-7]), ("y", [3.0, -0.5, 60000.0, 0.3])):
        numbers = ", ".join(f"{number:.9e}" for number in [*first, *(generator.uniform(-9, 9) for _ in range(4))])
        yield f"%{name}{type} = arith.constant dense<[{numbers}]> : T"
    names = ("addf", "subf", "mulf", "divf", "remf", "maximumf", "minnumf")
    steps = [f"arith.{name} %x{type}, %y{type}" for name in names]
    steps += [f"math.{name} %x{type}" for name in ("round", "roundeven", "floor", "trunc")]
    for at, step in enumerate(steps):
        yield f"%f{at}{type} = {step} : T\n%r = arith.bitcast %f{at}{type} : T to B"


def test_numbers_are_those_of_the_cpu():
    generator, lines = random.Random(0), []
    groups = [(f"i{width}", width, _integer_lines(f"i{width}", width, generator)) for width in (8, 13, 32, 64)]
    groups += [
        (type, width, _float_lines(type, generator))
        for type, width in (("f16", 16), ("bf16", 16), ("f32", 32), ("f64", 64))
    ]
    for type, width, group in groups:
        bits = f"vector<8xi{width}>"
        for line in group:
            name = f"%r{len(lines)}"
            lines.append(line.replace("%r", name).replace(" T", f" vector<8x{type}>").replace(" B", f" {bits}"))
            lines += [f"vector.print {name} : {bits}"] * ("%r" in line)
    text = "\n".join(["func.func @main() {", *lines, "return", "}"])
    passes = (
        "--convert-vector-to-scf",
        "--arith-expand",
        "--convert-scf-to-cf",
        "--convert-vector-to-llvm",
        "--convert-to-llvm",
    )
    library = Path(program("mlir-runner-22")).resolve().parent.parent / "lib" / "libmlir_c_runner_utils.so"
    if not library.exists():
        lacking(f"{library} is missing")
    lowered = mlir_opt(*passes, "--reconcile-unrealized-casts", stdin=text).checked()
    expected = run_program("mlir-runner-22", "--entry-point-result=void", f"--shared-libs={library}", stdin=lowered)
    np.testing.assert_equal(mlir_lens("run", "-", stdin=text).checked().splitlines(), expected.checked().splitlines())
