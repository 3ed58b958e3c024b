"""The folds of the gpu dialect."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.gpu.group_ops import cluster_size
from mlir_lens.ir import Operation
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.folds.memref import look_through_casts
from mlir_lens.passes.patterns import Kept

dialect = Dialect("gpu")


@dialect.implements(Fold, "gpu.all_reduce", "gpu.subgroup_reduce")
def reduction(op: Operation) -> Folded:
    """Every thread runs the first block of a launch."""
    if op.name == "gpu.subgroup_reduce" and cluster_size(op) == 1:
        return op.operands[0]
    launch = op.parent
    if "uniform" in op.attributes or not launch or launch.name != "gpu.launch":
        return None
    if op.block is not launch.regions[0].entry:
        return None
    op.set_attribute("uniform", ir.UNIT)
    return Kept.CHANGED


@dialect.implements(Fold, "gpu.subgroup_broadcast")
def broadcast_twice(op: Operation) -> Folded:
    source = op.operand("src")
    return source if made_by(source, op.name) else None


dialect.implements(Fold, "gpu.memcpy", "gpu.memset")(look_through_casts)
