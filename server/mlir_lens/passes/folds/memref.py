"""The folds of the memref dialect."""

from collections.abc import Callable, Iterable, Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.shapes import reassociation_of
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref.types import strided_layout
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.arith import arith_constant
from mlir_lens.passes.folds.constants import is_constant, made_by, splat_of
from mlir_lens.passes.patterns import Kept, updated_if_different

dialect = Dialect("memref")

dialect.implements(ConstantMaker, "memref")(arith_constant)

Index = int | Value
SLICE_PARTS = ("offsets", "sizes", "strides")


def index_attribute(number: int) -> ir.IntegerAttr:
    return ir.IntegerAttr(number, ir.INDEX)


def slice_parts(op: Operation) -> list[list[Index]]:
    """The offsets, sizes and strides of a subview or a reinterpreting cast."""
    return [mixed(op.integers(f"static_{part}"), op.operand_group(part)) for part in SLICE_PARTS]


def statics_of(indices: Iterable[Index]) -> list[int]:
    """With `DYNAMIC` in the place of each value."""
    return [DYNAMIC if isinstance(each, Value) else each for each in indices]


def values_among(indices: Iterable[Index]) -> list[Value]:
    return [each for each in indices if isinstance(each, Value)]


def _uncast(value: Value) -> Value:
    cast = made_by(value, "memref.cast")
    return cast.operands[0] if cast and cast.operands[0].typed(MemRefType).has_rank else value


@dialect.implements(
    Fold, "memref.cast", "memref.dealloc", "memref.load", "memref.prefetch", "memref.dma_start", "memref.dma_wait"
)
@dialect.implements(Fold, "memref.store", "memref.atomic_rmw")
def look_through_casts(op: Operation) -> Kept | None:
    """A memref that is itself stored keeps its type."""
    stored = op.optional_operand("value") if "value" in op.kind.operands.index else None
    return updated_if_different(op, [each if each is stored else _uncast(each) for each in op.operands])


def only_forgets(cast: Operation) -> bool:
    """Whether its source's type says all that its result's does."""
    source, result = cast.operands[0].typed(MemRefType), cast.result.typed(MemRefType)
    if not (source.has_rank and result.has_rank):
        return False
    before, after = strided_layout(source), strided_layout(result)
    if not before or not after:
        return False
    pairs = zip(
        (*source.shape, *before.strides, before.offset), (*result.shape, *after.strides, after.offset), strict=True
    )
    return all(old != DYNAMIC or new == DYNAMIC for old, new in pairs)


@dialect.implements(Fold, "memref.copy", "memref.extract_strided_metadata")
def look_through_forgetful_casts(op: Operation) -> Kept | None:
    casts = [made_by(each, "memref.cast") for each in op.operands]
    pairs = zip(op.operands, casts, strict=True)
    return updated_if_different(op, [cast.operands[0] if cast and only_forgets(cast) else each for each, cast in pairs])


def known_size(query: Operation, dynamic_sizes: Callable[[Value], Sequence[Value] | None]) -> Folded:
    """Of a memref or a tensor. `dynamic_sizes` gives the operands that one was made with."""
    source, at = query.operands[0], splat_of(query.operands[1])
    shape = source.typed(ir.ShapedType).dimensions
    if at is None or shape is None or not 0 <= at < len(shape):
        return None
    if shape[at] != DYNAMIC:
        return index_attribute(shape[at])
    return sizes[shape[:at].count(DYNAMIC)] if (sizes := dynamic_sizes(source)) else None


def _dynamic_sizes(buffer: Value) -> Sequence[Value] | None:
    if allocation := made_by(buffer, "memref.alloc", "memref.alloca"):
        return allocation.operand_group("dynamicSizes")
    return view.operand_group("sizes") if (view := made_by(buffer, "memref.view", "memref.subview")) else None


@dialect.implements(Fold, "memref.dim")
def dimension(op: Operation) -> Folded:
    return known_size(op, _dynamic_sizes) or (look_through_casts(op) if is_constant(op.operands[1]) else None)


@dialect.implements(Fold, "memref.rank")
def rank(op: Operation) -> Folded:
    type = op.operands[0].typed(ir.ShapedType)
    return index_attribute(type.rank) if type.has_rank else None


@dialect.implements(Fold, "memref.assume_alignment")
def repeated_assumption(op: Operation) -> Folded:
    earlier = made_by(op.operands[0], op.name)
    return op.operands[0] if earlier and earlier.integer("alignment") == op.integer("alignment") else None


@dialect.implements(Fold, "memref.memory_space_cast")
def chained_space_casts(op: Operation) -> Folded:
    return updated_if_different(op, earlier.operands) if (earlier := made_by(op.operands[0], op.name)) else None


def number_of(index: Index) -> int | None:
    return splat_of(index) if isinstance(index, Value) else index


def are_all(indices: Iterable[Index], number: int) -> bool:
    return all(number_of(each) == number for each in indices)


@dialect.implements(Fold, "memref.reinterpret_cast")
def reinterpretation(op: Operation) -> Folded:
    source, *rest = op.operands
    earlier = made_by(source, op.name, "memref.cast", "memref.subview")
    if earlier and (earlier.name != "memref.subview" or are_all(slice_parts(earlier)[0], 0)):
        return updated_if_different(op, [earlier.operands[0], *rest])
    type = op.result.typed(MemRefType)
    return source if source.type is type and type.has_static_shape and op.integers("static_offsets") == (0,) else None


@dialect.implements(Fold, "memref.subview")
def whole_view(op: Operation) -> Folded:
    source, type = op.operands[0], op.result.typed(MemRefType)
    if source.type is not type:
        return None
    layout = strided_layout(type)
    if type.has_static_shape and layout and DYNAMIC not in (*layout.strides, layout.offset):
        return source
    offsets, sizes, strides = slice_parts(op)
    outer = made_by(source, op.name)
    is_whole = outer and are_all(offsets, 0) and are_all(strides, 1) and sizes == slice_parts(outer)[1]
    return source if is_whole else None


@dialect.implements(Fold, "memref.view")
def same_view(op: Operation) -> Folded:
    source, type = op.operands[0], op.result.typed(MemRefType)
    return source if source.type is type and type.has_static_shape and splat_of(op.operands[1]) == 0 else None


@dialect.implements(Fold, "memref.expand_shape", "memref.collapse_shape")
def undone_reshape(op: Operation) -> Folded:
    """It serves tensors too."""
    source, type, collapses = op.operands[0], op.result.typed(ir.ShapedType), op.name.endswith("collapse_shape")
    if source.type is type:
        return source
    inverse = made_by(source, f"{op.kind.dialect}.{'expand' if collapses else 'collapse'}_shape")
    if not inverse or inverse.operands[0].type is not type:
        return None
    if type.shape.count(DYNAMIC) < 2:
        return inverse.operands[0]
    if (groups := reassociation_of(op)) != reassociation_of(inverse):
        return None
    # Several dynamic sizes in one group may have been split in another way.
    is_unambiguous = collapses or all([type.shape[at] for at in group].count(DYNAMIC) < 2 for group in groups)
    return inverse.operands[0] if is_unambiguous else None


@dialect.implements(Fold, "memref.transpose")
def transposition(op: Operation) -> Folded:
    source, order = op.operands[0], op.attr("permutation", ir.AffineMapAttr)
    if order.is_identity and source.type is op.result.type:
        return source
    if not (earlier := made_by(source, op.name)):
        return None
    first = earlier.attr("permutation", ir.AffineMapAttr).results
    op.set_attribute(
        "permutation", ir.AffineMapAttr(order.dims, 0, tuple(each.substitute(first, ()) for each in order.results))
    )
    return updated_if_different(op, earlier.operands)
