"""Makes the ops that reshape or slice a tensor or a memref."""

from collections.abc import Sequence
from dataclasses import replace

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import Reassociation, collapsed_shape
from mlir_lens.dialects.common.slices import Slice, dropped_dimensions
from mlir_lens.dialects.memref.types import collapsed_type, subview_type
from mlir_lens.ir import (
    DYNAMIC,
    Block,
    MemRefType,
    Operation,
    Region,
    ShapedType,
    StridedLayoutAttr,
    TensorType,
    Type,
    Value,
)
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.folds.constants import is_constant
from mlir_lens.passes.folds.memref import SLICE_PARTS, Index, statics_of, values_among
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import size_of
from mlir_lens.passes.transforms.linalg.common import sizes_of

Parts = Sequence[Sequence[Index]]
"""The offsets, sizes and strides of a slice."""


def _attribute(groups: Reassociation) -> ir.ArrayAttr:
    return ir.ArrayAttr(tuple(ir.ArrayAttr(tuple(map(ir.IntegerAttr, group))) for group in groups))


def collapsed(build: Rewriter, value: Value, groups: Reassociation) -> Value:
    type = value.typed(ShapedType)
    if not isinstance(type, MemRefType):
        name, result = "tensor.collapse_shape", type.with_shape(collapsed_shape(type.shape, groups))
    elif buffer := collapsed_type(type, groups):
        name, result = "memref.collapse_shape", buffer
    else:
        raise Refusal(f"the layout of {value.name} keeps its dimensions from being merged")
    return build.value(name, result, value, reassociation=_attribute(groups), hint="collapsed")


def expanded(build: Rewriter, tensor: Value, groups: Reassociation, sizes: Sequence[Index]) -> Value:
    type, shape = tensor.typed(TensorType).with_shape(statics_of(sizes)), statics_of(sizes)
    operands = (tensor, *values_among(sizes))
    return build.value(
        "tensor.expand_shape", type, *operands, reassociation=_attribute(groups), static_output_shape=shape
    )


def with_unit_dimensions(build: Rewriter, tensor: Value, groups: Reassociation, shape: Sequence[int]) -> Value:
    """In each group, all dimensions of `shape` but one have the size 1."""
    sources = {at: source for source, group in enumerate(groups) for at in group}
    sizes = [size_of(build, tensor, sources[at]) if size == DYNAMIC else size for at, size in enumerate(shape)]
    return expanded(build, tensor, groups, sizes)


def empty_tensor(build: Rewriter, like: Type, sizes: Sequence[Index]) -> Value:
    assert isinstance(like, TensorType)
    return build.value("tensor.empty", like.with_shape(statics_of(sizes)), *values_among(sizes), hint="empty")


def _slicing(build: Rewriter, name: str, operands: dict[str, Value], parts: Parts, result: Type) -> Operation:
    named = dict(zip(SLICE_PARTS, parts, strict=True))
    statics = {f"static_{part}": ir.i64_array(statics_of(indices)) for part, indices in named.items()}
    groups = {part: values_among(indices) for part, indices in named.items()}
    return build.op(name, {**operands, **groups}, [result], attributes=statics)


def sliced(build: Rewriter, value: Value, parts: Parts, shape: Sequence[int] | None = None) -> Value:
    """`shape` may leave out sizes of 1."""
    type, sizes = value.typed(ShapedType), statics_of(parts[1])
    shape = sizes if shape is None else shape
    if not isinstance(type, MemRefType):
        return _slicing(build, "tensor.extract_slice", {"source": value}, parts, type.with_shape(shape)).result
    full, dropped = subview_type(type, Slice(*map(statics_of, parts))), dropped_dimensions(sizes, shape) or ()
    if isinstance(layout := full.layout, StridedLayoutAttr):
        strides = tuple(stride for at, stride in enumerate(layout.strides) if at not in dropped)
        full = replace(full, dimensions=tuple(shape), layout=replace(layout, strides=strides))
    return _slicing(build, "memref.subview", {"source": value}, parts, full).result


def inserted(build: Rewriter, part: Value, whole: Value, parts: Parts) -> Value:
    return _slicing(build, "tensor.insert_slice", {"source": part, "dest": whole}, parts, whole.type).result


def all_of(build: Rewriter, shaped: Value) -> Parts:
    sizes = sizes_of(build, shaped)
    return [0] * len(sizes), sizes, [1] * len(sizes)


def padded_like(
    build: Rewriter, pad: Operation, source: Value, low: Sequence[Index], high: Sequence[Index], shape: Sequence[int]
) -> Value:
    """Another `tensor.pad` with the same filling, which must not depend on the place."""
    filling = pad.regions[0].entry.terminator.operands[0]
    if is_defined_in(filling, pad):
        if not (is_constant(filling) and filling.defining_op):
            raise Refusal
        filling = build.clone(filling.defining_op).result
    made = build.op(
        pad.name,
        {"source": source, "low": values_among(low), "high": values_among(high)},
        [source.typed(TensorType).with_shape(shape)],
        regions=[Region([body := Block([ir.INDEX] * len(shape))])],
        attributes={name: value for name, value in pad.attributes.items() if name == "nofold"},
        static_low=statics_of(low),
        static_high=statics_of(high),
    )
    with build.excursion():
        build.move_to_end(body)
        build.op("tensor.yield", [filling])
    return made.result
