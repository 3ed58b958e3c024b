"""The matrix that a warpgroup holds."""

from collections.abc import Mapping

from mlir_lens.analysis.fragments import Fragment, Fragments, warpgroups
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.nvvm.types import shape_of
from mlir_lens.ir import Operation

dialect = Dialect("nvvm")


@dialect.implements(Fragments, "nvvm.wgmma.mma_async")
def product(op: Operation) -> Mapping[str, Fragment]:
    if (element := warpgroups.SUMS.get(op.enum("typeD") or "")) is None:
        return {}
    rows, columns, _ = shape_of(op)
    return {"inouts": warpgroups.accumulator("D", rows, columns, element)}
