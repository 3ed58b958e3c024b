"""Makes the ops that give the sizes of tensors and memrefs."""

from collections.abc import Sequence
from functools import reduce

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, ShapedType, Value
from mlir_lens.ir.affine import Constant, Expr, Symbol
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folds.memref import Index, number_of, values_among


def size_of(build: Builder, shaped: Value, dimension: int) -> Index:
    """A number, where the type has one."""
    if (size := shaped.typed(ShapedType).shape[dimension]) != DYNAMIC:
        return size
    name = "memref.dim" if isinstance(shaped.type, MemRefType) else "tensor.dim"
    return build.value(name, ir.INDEX, shaped, index_constant(build, dimension))


def as_value(build: Builder, index: Index) -> Value:
    return index if isinstance(index, Value) else index_constant(build, index)


def dynamic_sizes(build: Builder, shaped: Value, type: ShapedType | None = None) -> list[Value]:
    """Those that `type` leaves open, which is by default its own."""
    shape = (type or shaped.typed(ShapedType)).shape
    return [as_value(build, size_of(build, shaped, at)) for at, size in enumerate(shape) if size == DYNAMIC]


def sum_of(build: Builder, terms: Sequence[Index]) -> Index:
    values = values_among(each for each in terms if number_of(each) is None)
    known = sum(number_of(each) or 0 for each in terms)
    if not values or (len(values) == 1 and not known):
        return values[0] if values else known
    total = reduce(Expr.__add__, [*map(Symbol, range(len(values))), Constant(known)])
    return build.value("affine.apply", ir.INDEX, *values, map=ir.AffineMapAttr(0, len(values), (total,)))


def padding_amounts(pad: Operation, side: str) -> list[Index]:
    """The side is `low` or `high`."""
    return mixed(pad.integers(f"static_{side}"), pad.operand_group(side))


def padded_sizes(build: Builder, pad: Operation) -> list[Index]:
    """Those of the result of a `tensor.pad`, from its operands."""
    low, high = padding_amounts(pad, "low"), padding_amounts(pad, "high")
    return [
        sum_of(build, [size_of(build, pad.operands[0], at), low[at], high[at]]) if size == DYNAMIC else size
        for at, size in enumerate(pad.result.typed(ShapedType).shape)
    ]
