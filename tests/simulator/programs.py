"""Runs and compares programs that are given as text."""

import re

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.running.comparison import Comparison, Variant
from mlir_lens.ide.running.programs import program_named
from mlir_lens.simulator.faults import Fault
from mlir_lens.simulator.options import Options
from mlir_lens.simulator.running import Simulation
from mlir_lens.targets import chip_named

NVVM, WAVE64, WAVE32, SPIRV32, SPIRV64 = EVERYWHERE = [
    Variant(target, (chip := chip_named(name)).subgroup_size, chip)
    for target, name in [
        *[("nvvm", "sm_90"), ("rocdl", "gfx942"), ("rocdl", "gfx1100")],
        *[("spirv", "sm_90"), ("spirv", "gfx942")],
    ]
]


def kernel(parameters, body, header="", block=None):
    """`%t` is the thread's id, and `%c0` and `%c1` are indices."""
    known = f"attributes {{known_block_size = array<i32: {block}, 1, 1>}}" if block else ""
    return f"""gpu.module @kernels {{
  gpu.func @kernel({parameters}) {header} kernel {known} {{
    %t = gpu.thread_id x
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
{body}
    gpu.return
  }}
}}
"""


def columns(type, steps, result_type=None, before="", block=None):
    """Each step makes `%r` from `%x` and `%y`, for a column of `%out`. A step's own names end in `_`."""
    result_type = result_type or type
    source, target = f"memref<128x{type}>", f"memref<128x{len(steps)}x{result_type}>"
    lines = [f"%x = memref.load %xs[%t] : {source}", f"%y = memref.load %ys[%t] : {source}", before]
    for at, step in enumerate(steps):
        lines += [
            re.sub(r"%(r|\w+_)\b", rf"%\g<1>{at}", step),
            f"%column{at} = arith.constant {at} : index",
            f"memref.store %r{at}, %out[%t, %column{at}] : {target}",
        ]
    return kernel(f"%xs: {source}, %ys: {source}, %out: {target}", "\n".join(lines), block=block)


def read(text, name=None):
    program = program_named(Document(text, dialects.upstream()), name)
    assert not [(error.message, text[error.span.start :][:80]) for error in program.errors()]
    return program


def options(arguments, grid=1, block=None, **others):
    def triple(sizes):
        return (*sizes, 1, 1)[:3] if isinstance(sizes, tuple) else (sizes, 1, 1)

    return Options(triple(grid), block and triple(block), tuple(map(str, arguments)), **others)


def results(text, *arguments, lanes=32, chip=None, name=None, keeps_undefined=False, **launch):
    chip = chip_named(*(chip or ("sm_90" if lanes == 32 else "gfx942")).split())
    function = read(text, name).function
    return Simulation(function, options(arguments, **launch), chip, keeps_undefined=keeps_undefined).results()


def simulate(text, *arguments, **settings):
    return {result.name: result.values for result in results(text, *arguments, **settings)}


def fault(text, *arguments, **settings):
    """The message, and the lines of the fault and of its notes."""
    with pytest.raises(Fault) as raised:
        simulate(text, *arguments, **settings)
    ops = [raised.value.op, *(op for op, _ in raised.value.notes)]
    return str(raised.value), *(
        text[text.rfind("\n", 0, op.origin.name_span.start) + 1 :].partition("\n")[0].strip() for op in ops
    )


def differences(text, *arguments, variants=EVERYWHERE, name=None, **launch):
    """A lowering that is skipped counts too."""
    verdicts = Comparison(read(text, name), options(arguments, **launch)).verdicts(variants)
    return [f"{verdict.variant.title}: {verdict.problem.message}" for verdict in verdicts if verdict.problem]
