"""The inline assembly that `nvgpu.mma.sp.sync` is lowered to."""

import re

from mlir_lens.analysis.fragments import ptx
from mlir_lens.analysis.fragments.nvvm.warps import ELEMENTS
from mlir_lens.dialects.nvvm.types import Shape
from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import tensor_cores
from mlir_lens.simulator.values import Datum

_REGISTERS = r"\{([$\d,]+)\},"
INSTRUCTION = re.compile(
    r"mma\.sp\.sync\.aligned\.m(\d+)n(\d+)k(\d+)\.row\.col(\.satfinite)?\.(\w+\.\w+\.\w+\.\w+) "
    rf"{_REGISTERS * 4}(\$\d+),0x([0-3]);"
)


def run(op: Operation, machine: Machine, found: re.Match[str]) -> Datum:
    m, n, k, saturates, keywords, *lists, selector = found.groups()
    results, *numbers = ([int(number) for number in re.findall(r"\d+", each)] for each in lists)
    shape, (d, a, b, c) = Shape(int(m), int(n), int(k)), (ELEMENTS[each] for each in keywords.split("."))
    is_known = ptx.has_product(shape, a, is_sparse=True) and results == [*range(len(results))]
    if not is_known or not (indices := ptx.sparse_indices(shape.k, a, int(selector))):
        raise Unsupported("it knows no instruction with this shape and these types")
    *factors, total = ptx.product(shape, a, b, c, d, is_sparse=True)
    registers = [[op.operands[number - len(results)] for number in each] for each in numbers]
    rules = tensor_cores.Rules(is_tf32="tf32" in keywords, saturates=bool(saturates))
    return tensor_cores.multiply(machine, [*zip((*factors, indices), registers, strict=True)], total, rules)
