"""Drops loops and dimensions of size 1."""

from collections.abc import Sequence
from functools import partial

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import collapsed_shape
from mlir_lens.dialects.memref.types import has_identity_layout
from mlir_lens.interfaces.structured import Structure
from mlir_lens.ir import AffineMapAttr, MemRefType, Operation, ShapedType, TensorType, Value
from mlir_lens.ir.affine import Constant, Dim, Expr
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.folds.memref import number_of, slice_parts
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import Kept, Patterns, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import padding_amounts, size_of
from mlir_lens.passes.structured_ops import build_generic
from mlir_lens.passes.transforms import canonicalize
from mlir_lens.passes.transforms.linalg import result_sizes, shaping
from mlir_lens.passes.transforms.linalg.common import (
    GENERIC,
    canonicalizations_of,
    index_ops,
    is_about_a_fill,
    is_on_tensors,
    move_after_value,
    sizes_of,
    spans_all_loops,
    structure,
    with_loops,
)
from mlir_lens.passes.transforms.linalg.generalizing import as_generic, name_elements
from mlir_lens.syntax.context import context_of

_of_fills = Patterns[Rewriter](canonicalize.patterns, only=lambda _, pattern: is_about_a_fill(pattern))
_always = Patterns[Rewriter](_of_fills, canonicalizations_of("tensor.empty"), result_sizes.patterns)
_with_reshapes = Patterns[Rewriter](canonicalizations_of("tensor.collapse_shape", "tensor.expand_shape"), _always)


def _groups(are_units: Sequence[bool]) -> list[list[int]]:
    """Each unit joins the dimension before it, or the first one."""
    groups: list[list[int]] = []
    for at, is_unit in enumerate(are_units):
        if not is_unit:
            groups.append([at] if groups else list(range(at + 1)))
        elif groups:
            groups[-1].append(at)
    return groups


def _can_be_reshaped(value: Value) -> bool:
    type = value.type
    return (
        has_identity_layout(type)
        if isinstance(type, MemRefType)
        else isinstance(type, TensorType) and not type.encoding
    )


def _without_units(build: Rewriter, value: Value, are_units: Sequence[bool], *, by_slices: bool) -> Value:
    groups = _groups(are_units)
    if by_slices:
        shape = collapsed_shape(value.typed(ShapedType).shape, groups)
        return shaping.sliced(build, value, shaping.all_of(build, value), shape)
    return shaping.collapsed(build, value, groups)


def _with_units(build: Rewriter, value: Value, like: Value, are_units: Sequence[bool], *, by_slices: bool) -> Value:
    if by_slices:
        return shaping.inserted(build, value, like, shaping.all_of(build, like))
    return shaping.with_unit_dimensions(build, value, _groups(are_units), like.typed(TensorType).shape)


def unit_loops(of: Structure) -> list[int]:
    firsts = (of.dimensions_of(loop)[0] for loop in range(len(of.iterators)))
    return [loop for loop, (operand, dimension) in enumerate(firsts) if of.shapes[operand][dimension] == 1]


def drop_unit_dimensions(op: Operation, build: Rewriter, *, by_slices: bool = False) -> list[Value]:
    of = structure(op)
    units = unit_loops(of)
    kept = [loop for loop in range(len(of.iterators)) if loop not in units]
    loops: list[Expr] = [Dim(kept.index(loop)) if loop in kept else Constant(0) for loop in range(len(of.iterators))]
    maps, dropped = [], []
    for operand, shape, old in zip(of.operands, of.shapes, of.maps, strict=True):
        indices = with_loops(old, loops, len(kept)).results
        are_units = [size == 1 and index == Constant(0) for size, index in zip(shape, indices, strict=True)]
        if any(are_units) and not _can_be_reshaped(operand):
            raise Refusal(f"{operand.name} has a layout or an encoding, so its dimensions of size 1 must stay")
        dropped.append(are_units)
        rest = (index for index, is_unit in zip(indices, are_units, strict=True) if not is_unit)
        maps.append(AffineMapAttr(len(kept), 0, tuple(rest)))
    if not of.iterators or tuple(maps) == of.maps or not spans_all_loops(maps, len(kept)):
        raise Refusal("it has no dimension of size 1 that can be dropped")
    operands = [
        _without_units(build, operand, are_units, by_slices=by_slices) if any(are_units) else operand
        for operand, are_units in zip(of.operands, dropped, strict=True)
    ]
    if build.policy.is_for_reading:
        name_elements(of)
    for reader, loop in index_ops(op):
        if loop in kept:
            reader.set_attribute("dim", ir.IntegerAttr(kept.index(loop)))
            continue
        with build.excursion():
            build.move_before(reader)
            build.replace(reader, [index_constant(build, 0)])
    count, iterators = len(of.inputs), tuple(of.iterators[loop] for loop in kept)
    new = of._replace(inputs=tuple(operands[:count]), inits=tuple(operands[count:]), maps=tuple(maps))
    results = as_generic(op, new._replace(iterators=iterators), build).results
    return [
        _with_units(build, result, init, are_units, by_slices=by_slices) if any(are_units) else result
        for result, init, are_units in zip(results, of.inits, dropped[count:], strict=False)
    ]


def _drop_from_padding(op: Operation, build: Rewriter, *, by_slices: bool) -> Value:
    source, type = op.operands[0], op.result.typed(TensorType)
    low, high = padding_amounts(op, "low"), padding_amounts(op, "high")
    sides = zip(source.typed(TensorType).shape, map(number_of, low), map(number_of, high), strict=True)
    are_units = [each == (1, 0, 0) for each in sides]
    if not any(are_units) or not _can_be_reshaped(source):
        raise Refusal
    kept = [at for at, is_unit in enumerate(are_units) if not is_unit]
    low, high = [low[at] for at in kept], [high[at] for at in kept]
    source = _without_units(build, source, are_units, by_slices=by_slices)
    padded = shaping.padded_like(build, op, source, low, high, [type.shape[at] for at in kept])
    like = op.result
    if by_slices:
        sizes = [size_of(build, padded, kept.index(at)) if at in kept else 1 for at in range(type.rank)]
        like = shaping.empty_tensor(build, type, sizes)
    return _with_units(build, padded, like, are_units, by_slices=by_slices)


def _slice_groups(part: Value) -> list[list[int]]:
    """Here a unit joins the dimension after it, or the last one."""
    shape = part.typed(TensorType).shape
    if 1 not in shape:
        raise Refusal
    mirrored = _groups([size == 1 for size in reversed(shape)])
    return [[len(shape) - 1 - at for at in reversed(group)] for group in reversed(mirrored)]


@_with_reshapes.lowers("tensor.extract_slice")
def slice_with_units(op: Operation, build: Rewriter) -> Value:
    groups, shape = _slice_groups(op.result), op.result.typed(TensorType).shape
    part = shaping.sliced(build, op.operands[0], slice_parts(op), collapsed_shape(shape, groups))
    return shaping.with_unit_dimensions(build, part, groups, shape)


@_with_reshapes.lowers("tensor.insert_slice", "tensor.parallel_insert_slice")
def insertion_with_units(op: Operation, build: Rewriter) -> Kept:
    groups = _slice_groups(op.operands[0])
    if not op.results and op.parent:
        build.move_before(op.parent)  # it can hold only insertions
    return updated(op, [shaping.collapsed(build, op.operands[0], groups), *op.operands[1:]])


@_always.lowers(GENERIC)
def inits_that_are_read(op: Operation, build: Rewriter) -> Operation:
    """With no reduction left, they are inputs."""
    of = structure(op)
    count = len(of.inputs)
    read = [at for at in range(count, len(of.operands)) if of.reads(at) and of.maps[at].is_permutation]
    if not read or of.reductions or not is_on_tensors(op):
        raise Refusal
    inits = list(of.inits)
    for at in read:
        with build.excursion():
            move_after_value(build, init := of.operands[at])
            inits[at - count] = shaping.empty_tensor(build, init.type, sizes_of(build, init))
    elements = of.body.arguments
    unread = [Value(each.type) if each.index in read else each for each in elements[count:]]
    of.body.set_arguments([*elements[:count], *(elements[at] for at in read), *unread])
    inputs = [*of.inputs, *(of.operands[at] for at in read)]
    maps = [*of.maps[:count], *(of.maps[at] for at in read), *of.init_maps]
    others = {name: value for name, value in op.attributes.items() if name not in op.kind.inherent}
    return build_generic(build, inputs, inits, maps, of.iterators, build.take_regions(op)[0], others)


def drop_all(root: Operation, *, by_slices: bool) -> None:
    build, dropping = Rewriter(context_of(root)), Patterns[Rewriter]()
    dropping.lowers(GENERIC)(partial(drop_unit_dimensions, by_slices=by_slices))
    dropping.lowers("tensor.pad")(partial(_drop_from_padding, by_slices=by_slices))
    for op in list(inside_out(root)):
        if op.block and not op.is_opaque:
            build.apply(op, dropping)
    apply_greedily(root, _always if by_slices else _with_reshapes, build)
