"""The matrices that a warpgroup holds."""

from collections.abc import Mapping

from mlir_lens.analysis.fragments import Fragment, Fragments, warpgroups
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.nvgpu.types import matrix_of
from mlir_lens.ir import Operation, Value

dialect = Dialect("nvgpu")


def _accumulators(value: Value, *names: str) -> Mapping[str, Fragment]:
    matrix = matrix_of(value)
    if matrix.rank != 2 or matrix.shape[0] % warpgroups.ROWS or matrix.shape[1] % 8:
        return {}
    return {f"matrix{name}": warpgroups.accumulator(name, *matrix.shape, matrix.element) for name in names}


@dialect.implements(Fragments, "nvgpu.warpgroup.mma")
def product(op: Operation) -> Mapping[str, Fragment]:
    return _accumulators(op.result, "C", "D")


@dialect.implements(Fragments, "nvgpu.warpgroup.mma.init.accumulator")
def zeros(op: Operation) -> Mapping[str, Fragment]:
    return _accumulators(op.result, "C")


@dialect.implements(Fragments, "nvgpu.warpgroup.mma.store")
def stored(op: Operation) -> Mapping[str, Fragment]:
    return _accumulators(op.operand("matrixD"), "D")
