"""The folds of the llvm dialect."""

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import unsigned
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import updated, updated_if_different

dialect = Dialect("llvm")

_DYNAMIC_INDEX = -(2**31)
_LARGEST_STATIC_INDEX = 2**28 - 1


@dialect.implements(ConstantMaker, "llvm")
def constant(build: Builder, value: Attribute, type: Type) -> Value:
    return build.value("llvm.mlir.constant", type, value=value)


@dialect.implements(Fold, "llvm.extractvalue")
def inserted_value(op: Operation) -> Folded:
    """Insertions elsewhere are skipped."""
    wanted, container = op.integers("position"), op.operands[0]
    while insert := made_by(container, "llvm.insertvalue"):
        position = insert.integers("position")
        if position == wanted:
            return insert.operand("value")
        if all(one == other for one, other in zip(position, wanted, strict=False)):
            break  # one holds the other
        container = insert.operand("container")
    return updated_if_different(op, [container])


@dialect.implements(Fold, "llvm.bitcast", "llvm.addrspacecast")
def chain_of_casts(op: Operation) -> Folded:
    source = op.operands[0]
    if source.type is op.result.type:
        return source
    if (earlier := made_by(source, op.name)) is None:
        return None
    return earlier.operands[0] if earlier.operands[0].type is op.result.type else updated(op, earlier.operands)


@dialect.implements(Fold, "llvm.getelementptr")
def constant_indices(op: Operation) -> Folded:
    base, *values = op.operands
    pending, kept, indices = iter(values), [], []
    for index in op.integers("rawConstantIndices"):
        if index == _DYNAMIC_INDEX:
            known = constant_integer(value := next(pending))
            if known is not None and abs(known) <= _LARGEST_STATIC_INDEX:
                index = known
            else:
                kept.append(value)
        indices.append(index)
    if indices == [0] and base.type is op.result.type:
        return base
    if len(kept) == len(values):
        return None
    return updated(op, [base, *kept], rawConstantIndices=ir.i32_array(indices))


@dialect.implements(Fold, "llvm.zext", "llvm.or", "llvm.shl")
def on_constants(op: Operation) -> Folded:
    known = [number for number in map(constant_integer, op.operands) if number is not None]
    if len(known) < len(op.operands) or not isinstance(type := op.result.type, ir.IntegerType):
        return None
    first, *others = (unsigned(number, ir.bit_width(op.operands[0].type)) for number in known)
    if op.name == "llvm.shl":
        return ir.IntegerAttr(first << others[0], type) if others[0] < type.width else None
    return ir.IntegerAttr(first | sum(others), type)


@dialect.implements(Fold, "llvm.icmp")
def equal_to_itself(op: Operation) -> Folded:
    predicate, (left, right) = op.enum("predicate"), op.operands
    if predicate not in ("eq", "ne") or left is not right or op.result.type is not ir.I1:
        return None
    return ir.TRUE if predicate == "eq" else ir.FALSE
