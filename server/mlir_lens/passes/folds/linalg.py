"""The folds of the linalg dialect."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.structured import structure_of
from mlir_lens.ir import Operation, TensorType
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.arith import arith_constant
from mlir_lens.passes.folds.constants import attribute_of, splat_of
from mlir_lens.passes.folds.memref import index_attribute, look_through_casts

dialect = Dialect("linalg")

dialect.implements(ConstantMaker, "linalg")(arith_constant)

_KEEPING_CASTS = ("linalg.map", "linalg.reduce", "linalg.broadcast", "linalg.transpose")


@dialect.implements(Fold, "LinalgOp", "linalg.softmax")
def operands_behind_casts(op: Operation) -> Folded:
    return None if op.name in _KEEPING_CASTS else look_through_casts(op)


@dialect.implements(Fold, "linalg.index")
def index_of_one_iteration(op: Operation) -> Folded:
    structure = structure_of(op.parent) if op.parent else None
    if not (structure and (dimensions := structure.dimensions_of(op.integer("dim")))):
        return None
    operand, dimension = dimensions[0]
    return index_attribute(0) if structure.shapes[operand][dimension] == 1 else None


@dialect.implements(Fold, "linalg.transpose")
def transposition_in_order(op: Operation) -> Folded:
    order = op.integers("permutation")
    return op.operands[0] if op.results and list(order) == sorted(order) else None


@dialect.implements(Fold, "linalg.pack", "linalg.unpack")
def rearranged_splat(op: Operation) -> Folded:
    dense = attribute_of(op.operands[0])
    if not (isinstance(dense, ir.DenseElementsAttr) and dense.is_splat and op.results):
        return None
    padding = op.optional_operand("padding_value") if op.name == "linalg.pack" else None
    if padding and splat_of(padding) != dense.stored[0]:
        return None
    type = op.result.typed(TensorType)
    return ir.DenseElementsAttr(type, dense.stored) if type.has_static_shape else None
