"""Moves a reshape past a structured op, by splitting the op's loops."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import Reassociation, collapsed_shape, reassociation_of
from mlir_lens.dialects.linalg.structured import is_projection
from mlir_lens.interfaces.structured import Structure
from mlir_lens.ir import AffineMapAttr, Operation, TensorType, Value
from mlir_lens.ir.affine import Constant, Dim, Symbol
from mlir_lens.ir.dominance import dominates
from mlir_lens.passes.folds.constants import made_by, maker
from mlir_lens.passes.folds.memref import Index, statics_of, values_among
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import padding_amounts, size_of
from mlir_lens.passes.transforms.canonicalize.reshapes import output_shape
from mlir_lens.passes.transforms.linalg import shaping
from mlir_lens.passes.transforms.linalg.common import index_ops, loop_index, move_after_value, sizes_of
from mlir_lens.passes.transforms.linalg.generalizing import as_generic
from mlir_lens.passes.transforms.linalg.operands import has_one_use, on_tensors


def _ranges(lengths: Sequence[int]) -> list[range]:
    return [range(start, end) for start, end in pairwise(accumulate(lengths, initial=0))]


def _expandable(op: Operation, operand: int) -> Structure:
    of = on_tensors(op)
    if not of.maps[operand].results or not all(map(is_projection, of.maps)):
        raise Refusal
    return of


def _loops_of(map: AffineMapAttr) -> list[int]:
    return [each.position for each in map.results if isinstance(each, Dim)]


def _merge_indices(op: Operation, parts: Sequence[range], sizes: Sequence[Sequence[Index]], build: Rewriter) -> None:
    for reader, loop in index_ops(op):
        with build.excursion():
            build.move_before(reader)
            inner = [loop_index(build, part) for part in parts[loop][1:]]
            merged = loop_index(build, parts[loop][0])
            for index, size in zip(inner, sizes[loop][1:], strict=True):
                symbols = values_among([size])
                expr = Dim(0) + Dim(1) * (Constant(size) if isinstance(size, int) else Symbol(0))
                operands = (index, merged, *symbols)
                merged = build.value("affine.apply", ir.INDEX, *operands, map=AffineMapAttr(2, len(symbols), (expr,)))
            build.replace(reader, [merged])


def _rebuilt(op: Operation, new: Structure, build: Rewriter) -> Operation:
    """The ops that mean the same at any rank keep their names."""
    if op.name not in ("linalg.fill", "linalg.copy", "linalg.transpose"):
        return as_generic(op, new, build)
    attributes = dict(op.attributes)
    if "permutation" in attributes:
        attributes["permutation"] = ir.i64_array(map(new.maps[0].results.index, new.maps[1].results))
    types = [init.type for init in new.inits]
    return build.insert(Operation(op.kind, new.operands, types, attributes, build.take_regions(op)))


def _expand(op: Operation, at: int, reshape: Operation, wide: Sequence[Index], build: Rewriter) -> list[Value]:
    """The operand at this place gets the sizes `wide`. Gives the results in their old shapes."""
    of = _expandable(op, at)
    firsts = (of.dimensions_of(loop)[0] for loop in range(len(of.iterators)))
    sizes = [[size_of(build, of.operands[operand], dimension)] for operand, dimension in firsts]
    for loop, group in zip(_loops_of(of.maps[at]), reassociation_of(reshape), strict=True):
        sizes[loop] = [wide[each] for each in group]
    parts, operands, maps, all_groups = _ranges(list(map(len, sizes))), [], [], []
    for place, (operand, old) in enumerate(zip(of.operands, of.maps, strict=True)):
        loops = _loops_of(old)
        all_groups.append(groups := _ranges([len(sizes[loop]) for loop in loops]))
        maps.append(AffineMapAttr(parts[-1].stop, 0, tuple(Dim(part) for loop in loops for part in parts[loop])))
        own = [size for loop in loops for size in sizes[loop]]
        if place == at and operand is reshape.result:
            operand = reshape.operands[0]
        elif len(own) > len(loops):
            if collapsed_shape(statics_of(own), groups) != operand.typed(TensorType).shape:
                raise Refusal
            operand = shaping.expanded(build, operand, groups, own)
        operands.append(operand)
    _merge_indices(op, parts, sizes, build)
    count = len(of.inputs)
    iterators = tuple(kind for kind, part in zip(of.iterators, parts, strict=True) for _ in part)
    new = of._replace(inputs=tuple(operands[:count]), inits=tuple(operands[count:]), maps=tuple(maps))
    results = _rebuilt(op, new._replace(iterators=iterators), build).results
    return [
        result if result.type is old.type else shaping.collapsed(build, result, groups)
        for result, old, groups in zip(results, op.results, all_groups[count:], strict=True)
    ]


def collapsed_input(op: Operation, build: Rewriter) -> list[Value]:
    of = on_tensors(op)
    for at, input in enumerate(of.inputs):
        if (reshape := made_by(input, "tensor.collapse_shape")) and has_one_use(reshape) and of.maps[at].results:
            return _expand(op, at, reshape, sizes_of(build, reshape.operands[0]), build)
    raise Refusal


def expanded_result(reshape: Operation, build: Rewriter) -> Value:
    source, wide = reshape.operands[0], output_shape(reshape)
    if (op := source.defining_op) is None or not has_one_use(op):
        raise Refusal
    at = len(on_tensors(op).inputs) + source.index
    if not all(dominates(size, op) for size in values_among(wide)):
        raise Refusal
    build.move_before(op)
    results = _expand(op, at, reshape, wide, build)
    collapse = made_by(results[source.index], "tensor.collapse_shape")
    build.replace(op, results)
    return collapse.operands[0] if collapse else results[source.index]


def _spread_padding(
    pad: Operation, groups: Reassociation, wide: Sequence[int]
) -> tuple[list[Index], list[Index], list[int]]:
    """Its low and high amounts and its shape, where each dimension is split into a group. Those must have none."""
    low, high, shape = list[Index](), list[Index](), list[int]()
    sides = padding_amounts(pad, "low"), padding_amounts(pad, "high"), pad.result.typed(TensorType).shape
    for group, before, after, size in zip(groups, *sides, strict=True):
        if len(group) > 1 and (before, after) != (0, 0):
            raise Refusal
        low += [before] * len(group)
        high += [after] * len(group)
        shape += [wide[at] for at in group] if len(group) > 1 else [size]
    return low, high, shape


def padding_of_a_collapse(pad: Operation, build: Rewriter) -> Value:
    reshape = maker(pad.operands[0], "tensor.collapse_shape")
    source, groups = reshape.operands[0], reassociation_of(reshape)
    if not has_one_use(reshape) or not groups:
        raise Refusal
    low, high, shape = _spread_padding(pad, groups, source.typed(TensorType).shape)
    if collapsed_shape(shape, groups) != pad.result.typed(TensorType).shape:
        raise Refusal
    return shaping.collapsed(build, shaping.padded_like(build, pad, source, low, high, shape), groups)


def expanded_padding(reshape: Operation, build: Rewriter) -> Value:
    pad, groups = maker(reshape.operands[0], "tensor.pad"), reassociation_of(reshape)
    if not has_one_use(pad) or not groups:
        raise Refusal
    source, sizes, wide = pad.operands[0], output_shape(reshape), reshape.result.typed(TensorType).shape
    low, high, _ = _spread_padding(pad, groups, wide)
    with build.excursion():
        if not values_among(sizes):
            move_after_value(build, source)
        for at, group in enumerate(groups):
            if len(group) == 1:
                sizes[group[0]] = size_of(build, source, at)
        if collapsed_shape(statics_of(sizes), groups) != source.typed(TensorType).shape:
            raise Refusal
        source = shaping.expanded(build, source, groups, sizes)
    return shaping.padded_like(build, pad, source, low, high, wide)
