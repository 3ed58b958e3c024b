"""The folds of the llvm dialect."""

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import unsigned
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.constants import attribute_of, constant_of_type, made_by, scalar_of
from mlir_lens.passes.folds.tensor import sparse_element
from mlir_lens.passes.patterns import updated, updated_if_different
from mlir_lens.syntax.context import context_of

dialect = Dialect("llvm")

_FILLERS = {f"llvm.mlir.{name}": f"#llvm.{name}" for name in ("zero", "undef", "poison")}
_DYNAMIC_INDEX = -(2**31)
_LARGEST_STATIC_INDEX = 2**28 - 1


@dialect.implements(ConstantMaker, "llvm")
def constant(build: Builder, value: Attribute, type: Type) -> Value:
    for name, attribute in _FILLERS.items():
        if ir.is_dialect_attr(value, attribute[1:]):
            return build.value(name, type)
    return build.value("llvm.mlir.constant", type, value=value)


@dialect.implements(Fold, "llvm.extractvalue")
def inserted_value(op: Operation) -> Folded:
    """Insertions elsewhere are skipped. One of a part that holds the wanted one is searched in turn."""
    wanted, container = op.integers("position"), op.operands[0]
    outermost = None
    while insert := made_by(container, "llvm.insertvalue"):
        position = insert.integers("position")
        if position == wanted:
            return insert.operand("value")
        if position == wanted[: len(position)]:
            wanted, container, outermost = wanted[len(position) :], insert.operand("value"), outermost or container
        elif wanted == position[: len(wanted)]:
            break
        else:
            container = insert.operand("container")
    return updated_if_different(op, [outermost or container])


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
            known = _integer(value := next(pending))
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


def _integer(value: Value) -> int | None:
    return 0 if made_by(value, "llvm.mlir.zero") else constant_integer(value)


@dialect.implements(Fold, "llvm.zext", "llvm.or", "llvm.shl")
def on_constants(op: Operation) -> Folded:
    known = [number for number in map(_integer, op.operands) if number is not None]
    if len(known) < len(op.operands) or not isinstance(type := op.result.type, ir.IntegerType):
        return None
    first, *others = (unsigned(number, ir.bit_width(op.operands[0].type)) for number in known)
    if op.name == "llvm.shl":
        return ir.IntegerAttr(first << others[0], type) if others[0] < type.width else None
    return ir.IntegerAttr(first | sum(others), type)


@dialect.implements(Fold, "llvm.icmp")
def known_equality(op: Operation) -> Folded:
    """A value equals itself, and no allocation is null."""
    predicate, (left, right), type = op.enum("predicate"), op.operands, op.result.type
    is_allocation_and_null = made_by(left, "llvm.alloca") and made_by(right, "llvm.mlir.zero")
    if predicate not in ("eq", "ne"):
        return None
    if left is right or is_allocation_and_null:
        return constant_of_type(type, [(predicate == "eq") == (left is right)])
    return updated(op, (right, left)) if made_by(right, "llvm.alloca") and made_by(left, "llvm.mlir.zero") else None


@dialect.implements(Fold, "llvm.shufflevector")
def shuffle_of_one_element(op: Operation) -> Folded:
    type = op.result.typed(ir.VectorType)
    return op.operands[0] if op.operands[0].type is type and not type.scalable and op.integers("mask") == (0,) else None


@dialect.implements(Fold, "llvm.extractvalue")
def part_of_a_part_or_a_constant(op: Operation) -> Folded:
    container, position, type = op.operands[0], op.integers("position"), op.result.type
    if earlier := made_by(container, op.name):
        return updated(op, earlier.operands, position=ir.i64_array(earlier.integers("position") + position))
    if filler := made_by(container, *_FILLERS):
        attribute: Attribute = context_of(op).make(_FILLERS[filler.name], ())
        return attribute
    found = attribute_of(container)
    if isinstance(found, ir.SparseElementsAttr) and found.type.element is type and found.type.rank == len(position):
        return sparse_element(found, list(position))
    for depth, at in enumerate(position):
        if (
            isinstance(found, ir.DenseElementsAttr)
            and found.type.element is type
            and found.type.rank == 1 == len(position) - depth
        ):
            return scalar_of(type, found.values[at])
        found = found.items[at] if isinstance(found, ir.ArrayAttr) else None
    return found if found and ir.type_of(found) is type else None
